// What alerts on a camera, in the service's words.

import { call } from "../api.js";
import { h, patch } from "../dom.js";
import { capital } from "../format.js";
import { ask } from "../questions.js";
import { state, track } from "../state.js";
import { panel } from "../widgets.js";

// The service's own rules can change too, with nothing in the status to show it.
const AGAIN_MS = 10_000;

const asItIs = (camera_id) =>
  call("ReviewZones", { change: { camera_id, keep_zones: true, keep_rules: true } });

const sentences = ({ alerts, warnings, losses }) => [
  [...losses, ...warnings].map((each) => h("p.problem", each)),
  alerts.map((each) => h("p", each)),
];

export function reviewPanel(id, signal) {
  const element = h(".stack.review");
  let reviewed;
  let due = 0;
  track(async () => {
    const { zones, rules } = state.cameras.get(id)?.setup ?? {};
    const own = JSON.stringify([zones, rules]);
    if (own === reviewed && performance.now() < due) return;
    [reviewed, due] = [own, performance.now() + AGAIN_MS];
    const content = await asItIs(id).then(sentences, (error) => {
      due = 0;
      return h("p.hint", `Unknown. ${capital(error.message)}`);
    });
    if (own === reviewed) patch(element, content);
  }, signal);
  return panel("What alerts here", element);
}

/** Resolves to whether `change`, a SetZones request, is harmless or the user wants it anyway. */
export async function confirmChange(change) {
  const [now, then] = await Promise.all([asItIs(change.camera_id), call("ReviewZones", { change })]);
  const warnings = then.warnings.filter((each) => !now.warnings.includes(each));
  if (!then.losses.length && !warnings.length) return true;
  const title = then.losses.length ? "This loses drone alerts" : "Is this meant?";
  return ask(title, sentences({ ...then, warnings }), "Save anyway");
}
