// A camera's unsaved changes. Any Save stores them all, so that "Saved" holds for the whole page.

import { guardDraft } from "../questions.js";

export class Drafts {
  #parts = [];
  #saving = null;

  constructor(signal) {
    guardDraft(() => this.#isEdited(), signal);
  }

  /** `part` has isEdited(), and save(), which resolves to false if the user has gone back. */
  add(part) {
    this.#parts.push(part);
  }

  /** After any edit, no form may still say "Saved". */
  touch() {
    for (const outcome of document.querySelectorAll("main .outcome")) outcome.textContent = "";
  }

  /** Resolves to what a form is to say. */
  save() {
    this.#saving ??= this.#saveAll().finally(() => (this.#saving = null));
    return this.#saving;
  }

  async #saveAll() {
    for (const part of this.#parts) {
      if (part.isEdited() && !(await part.save())) throw new Error("not saved");
    }
    if (this.#isEdited()) throw new Error("the changes made while saving are not saved yet");
    return "Saved";
  }

  #isEdited() {
    return this.#parts.some((part) => part.isEdited());
  }
}
