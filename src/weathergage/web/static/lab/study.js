/** A finished study's suggested costs become house rules. */

import { on, send, toast } from "/static/common.js";

on(document, "click", "[data-adopt]", async (button) => {
  const { name } = await send(button.dataset.adopt ?? "");
  toast(`Saved among your house rules as “${name}”.`, "good");
});
