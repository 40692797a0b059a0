// The words and the controls for reviewing, which several pages share.

import { call } from "../api.js";
import { h } from "../dom.js";
import { LABELS, capital } from "../format.js";
import { button, dialog } from "../widgets.js";

export const VERDICTS = [...LABELS.filter((each) => each !== "unknown"), "clutter"];
export const KINDS = {
  target: "Target",
  unidentified: "Unidentified",
  camera_down: "Camera down",
  camera_blind: "Camera blind",
  camera_overloaded: "Camera overloaded",
  outage: "Outage",
  problem: "Problem",
  damage: "Damaged data",
};

export const alertTitle = ({ kind, detection }) =>
  kind === "target" ? capital(detection.label) : (KINDS[kind] ?? "Alert");

export function reviewText({ review, escalation_time }) {
  if (!review) return escalation_time ? "Escalated" : "Not acknowledged";
  const by = review.reviewer && ` by ${review.reviewer}`;
  const marks = [review.muted && "muted", review.locked && "locked"].filter(Boolean);
  return [`${review.verdict ? `Judged ${review.verdict}` : "Acknowledged"}${by}`, ...marks].join(", ");
}

/** The name that this browser gives, unless its token has one. */
export const reviewer = () => localStorage.reviewer ?? "";

export const review = (alert_id, changes = {}) =>
  call("ReviewAlert", { alert_id, ...changes, reviewer: reviewer() });

/** For an action that has no form in which to say that it failed. */
export const orSaySo = (promise) =>
  promise.catch((error) => void dialog("This was not saved", h("p", capital(error.message))));

/** `judge` gets the verdict and the reviewer. A second click takes a verdict back. */
export function verdictButtons(chosen, judge) {
  const one = (verdict) =>
    button(capital(verdict), () => orSaySo(judge(verdict === chosen ? "" : verdict, reviewer())), {
      "aria-pressed": String(verdict === chosen),
    });
  return h(".actions", { role: "group", "aria-label": "Verdict" }, VERDICTS.map(one));
}

/** A acknowledges, and 1 to 5 give a verdict. Returns the changes for such a key. */
export function changesFor(key, alert) {
  const verdict = alert.detection && VERDICTS[Number(key) - 1];
  return key.toLowerCase() === "a" ? {} : verdict && { verdict };
}

export const KEY_HINT = `A acknowledges, and ${VERDICTS.map((each, n) => `${n + 1} is ${each}`).join(", ")}.`;

/** Calls `onKey` for plain keys that no field and no dialog is taking. */
export function onKeys(onKey, signal) {
  const listener = (event) => {
    const isTaken = event.target.closest("input, select, textarea") || document.querySelector("dialog");
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (isPlain && !isTaken && onKey(event)) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal });
}
