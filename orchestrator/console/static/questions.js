// Asks before something is lost. The browser's own dialogs would stop the alerts meanwhile.

import { h } from "./dom.js";
import { button, dialog } from "./widgets.js";

/** Resolves to whether the user has agreed. */
export function ask(title, body, agreement) {
  return new Promise((resolve) => {
    const agree = () => {
      resolve(true);
      element.close();
    };
    const buttons = [
      button(agreement, agree, { class: "danger" }),
      button("Go back", () => element.close(), { autofocus: true }),
    ];
    const element = dialog(title, h(".stack", body, h(".actions", buttons)));
    element.addEventListener("close", () => resolve(false));
  });
}

let hasDraft = () => false;

/** Until `signal` aborts, the page is not left without asking while `isEdited()`. */
export function guardDraft(isEdited, signal) {
  hasDraft = () => !signal.aborted && isEdited();
  addEventListener("beforeunload", (event) => isEdited() && event.preventDefault(), { signal });
}

/** For "hashchange". Calls `go` once the page may be left. */
export async function leave({ oldURL, newURL }, go) {
  if (hasDraft()) {
    history.replaceState(null, "", oldURL);
    const text = h("p", "The changes on this page are not saved, and would be lost.");
    if (!(await ask("Leave without saving?", text, "Leave"))) return;
    history.replaceState(null, "", newURL);
  }
  go();
}
