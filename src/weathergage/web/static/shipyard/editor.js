/** The Save, Export and Undo buttons of a draft that can be kept. */

import { download, on, one, toast } from "/static/common.js";
import { Draft } from "./draft.js";

export class Editor extends Draft {
  #kept = this.#contents();

  /** @param {string} kind */
  constructor(kind) {
    super(`/ui/shipyard/${kind}`);
    this.addEventListener("shown", () => this.#showState());
    on(document, "click", "#undo", () => this.undo());
    on(document, "click", "#save", () => this.save().then(() => toast("Saved.", "good")));
    on(document, "click", "#export", async () => {
      const { text } = await this.post("export");
      download(new Blob([text], { type: "application/toml" }), this.fileName("toml"));
    });
    addEventListener("beforeunload", (event) => this.#contents() !== this.#kept && event.preventDefault());
  }

  /** @type {Promise<unknown>} */
  #saving = Promise.resolve();

  /** One at a time, so that a double click saves one copy. */
  save() {
    const save = async () => {
      await this.settled();
      const contents = this.#contents();
      const { id, url } = await this.post("save");
      this.state.id = id;
      this.#kept = contents;
      history.replaceState(null, "", url);
      this.#showState();
    };
    return (this.#saving = this.#saving.then(save, save));
  }

  /** Goes elsewhere, with no warning about unsaved changes. @param {string} url */
  leave(url) {
    this.#kept = this.#contents();
    location.assign(url);
  }

  /** @param {string} extension */
  fileName(extension) {
    const words = String(this.state.data.name ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [this.state.game];
    return `${words.join("-")}.${extension}`;
  }

  #contents() {
    return JSON.stringify([this.state.data, this.state.rules]);
  }

  #showState() {
    one("#undo").toggleAttribute("disabled", !this.history.length);
    one("#saved").textContent = this.#contents() !== this.#kept ? "Not saved" : this.state.id ? "All saved" : "";
  }
}
