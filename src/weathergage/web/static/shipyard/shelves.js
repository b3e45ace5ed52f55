/** The shipyard's front page: importing a file, and remembering the usual house rules. */

import { attempt, fields, on, send, toast } from "/static/common.js";

on(document, "change", "[data-import]", async (element) => {
  const input = /** @type {HTMLInputElement} */ (element);
  const file = input.files?.[0];
  if (!file) return;
  const url = `/ui/shipyard/${input.dataset.import}/import?name=${encodeURIComponent(file.name)}`;
  await attempt(async () => location.assign((await send(url, file)).url), input.closest("section")?.querySelector("[data-import-error]"));
  input.value = "";
});

on(document, "change", "#defaults", (form) =>
  attempt(async () => {
    await send(`/ui/shipyard/defaults/${form.dataset.game}`, fields(/** @type {HTMLFormElement} */ (form)));
    toast("Remembered.", "good");
  }, form.querySelector("[data-error]")),
);
