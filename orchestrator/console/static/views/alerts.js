// The alerts that last, and the stored ones.

import { h, patch } from "../dom.js";
import { between, dateTime, direction } from "../format.js";
import { showTrack } from "../history/track.js";
import { pagedList } from "../paging.js";
import { activeAlerts, on, state, track } from "../state.js";
import { alertTitle } from "../strip.js";
import * as ui from "../widgets.js";

// An event reaches the store a moment after it reaches us.
const REFRESH_MS = 1000;

const COLUMNS = {
  Alert: (alert) =>
    alert.replay
      ? ui.badge("finished", `Replay: ${alertTitle(alert)}`)
      : ui.badge(alert.kind === "target" ? "down" : "blind", alertTitle(alert)),
  Camera: (alert) => (alert.camera_id ? ui.cameraLink(alert.camera_id) : "–"),
  Raised: (alert) => dateTime(alert.start_time),
  Lasted: (alert) => (alert.end_time ? between(alert.start_time, alert.end_time) : "Ongoing"),
  "Direction": ({ detection }) =>
    detection?.bearing ? direction(detection.bearing) : "–",
  Details: ({ rule, detection, summary }) =>
    detection ? [rule ? `Rule ${rule}` : "Class unknown", ...detection.zones].join(" · ") : summary,
  "": ({ detection }) =>
    detection &&
    ui.button("Track", () => showTrack(detection.track_id), { "data-track": detection.track_id }),
};

export function alertsPage(signal) {
  const active = h("");
  const stored = pagedList("QueryAlerts", "alerts", (alerts) => {
    if (alerts.length) return ui.table(COLUMNS, alerts);
    return ui.empty("No past alerts", "An alert is listed here once it has ended.");
  });
  const chosen = () => (camera.value ? [camera.value] : []);
  const load = () => stored.show({ camera_ids: chosen(), ended: true, page_size: 50 });
  const camera = h(
    "select",
    { onchange: load, "aria-label": "Camera" },
    ui.options([["", "All cameras"], ...[...state.cameras.keys()].map((id) => [id, id])]),
  );

  track(() => {
    const alerts = activeAlerts();
    const isKnown = state.alerts && !state.outage && state.status.ready;
    const nothing = isKnown ? "None." : "Unknown until alerts get through.";
    patch(active, alerts.length ? ui.table(COLUMNS, alerts) : h("p.none", nothing));
  }, signal);
  let timer;
  const refreshSoon = () => {
    timer ??= setTimeout(() => {
      timer = undefined;
      stored.refresh();
    }, REFRESH_MS);
  };
  on("alert", ({ event }) => event === "ended" && refreshSoon(), signal);
  on("resumed", refreshSoon, signal);
  load();
  return h(
    ".page",
    ui.heading("Alerts"),
    h("section.panel.flush.current", { "aria-label": "Active" }, h("h2", "Active"), active),
    h("section.panel.flush", { "aria-label": "Past" }, h("h2", "Past", camera), stored.element),
  );
}
