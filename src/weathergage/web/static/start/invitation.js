/** An invitation shows its battle, with the friend's own fleet if they choose one, and is then accepted. */

import { attempt, fields, one, send } from "/static/common.js";
import { drawPicture } from "/static/table/picture.js";

const form = /** @type {HTMLFormElement} */ (one("#answer"));
const fileInput = () => /** @type {HTMLInputElement | null} */ (form.querySelector("[type=file]"));

/** @param {string} what */
async function answer(what) {
  const fleet_file = await fileInput()?.files?.[0]?.text();
  const reply = await send(`${form.dataset.path}/${what}`, { ...fields(form), key: location.hash.slice(1), fleet_file });
  if (reply.url) return location.replace(reply.url);
  if (!one("#terms").hasChildNodes()) one("#terms").innerHTML = reply.terms;
  one("#sides").innerHTML = reply.html;
  one("#accept").hidden = one("#picture").hidden = false;
  await drawPicture(one("#picture"), reply.picture);
}

/** @param {string} what */
const tell = (what) => attempt(() => answer(what), one("[data-error]"));

form.addEventListener("change", ({ target }) => {
  const file = fileInput();
  if (file && target !== file) file.value = "";
  tell("preview");
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  tell("accept");
});
addEventListener("hashchange", () => tell("preview"));
tell("preview");
