// A button for a file that the service has to make. A plain link could not say why it failed.

import { fetchFile } from "./api.js";
import { h } from "./dom.js";
import { capital } from "./format.js";
import { button, dialog } from "./widgets.js";

const KEPT_MS = 60_000;

export function saveButton(text, path) {
  return button(text, async ({ currentTarget: own }) => {
    Object.assign(own, { disabled: true, textContent: "Preparing…" });
    try {
      const file = await fetchFile(path);
      const href = URL.createObjectURL(file);
      h("a", { href, download: file.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
    } catch (error) {
      dialog("Nothing was saved", h("p", capital(error.message)));
    }
    Object.assign(own, { disabled: false, textContent: text });
  });
}
