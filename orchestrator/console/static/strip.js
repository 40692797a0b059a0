// What every page shows above itself: the service's health and the alerts that last.

import { h, patch } from "./dom.js";
import { capital, clock, direction, plural } from "./format.js";
import { latestDetection } from "./previews.js";
import { activeAlerts, state, track } from "./state.js";
import { badge, cameraHref } from "./widgets.js";

const MAX_SHOWN = 12;
const KINDS = {
  unidentified: "Unidentified",
  camera_down: "Camera down",
  camera_blind: "Camera blind",
};

export const alertTitle = (alert) =>
  KINDS[alert.kind] ?? capital(alert.detection?.label ?? "alert");

export function showStrip() {
  const strip = document.getElementById("strip");
  strip.hidden = false;
  track(() => {
    const alerts = activeAlerts();
    const [level, lead, rest] = summary(alerts);
    strip.dataset.level = level;
    patch(strip, h("a.lead", { href: "#/alerts" }, lead), h(".items", rest));
    patch(document.getElementById("health"), health());
    document.title = level === "calm" ? "irwatch" : `${lead} · irwatch`;
  });
}

function summary(alerts) {
  if (state.outage) {
    const lead = state.outage.status ? "Service not ready" : "Connection lost";
    return ["lost", lead, `Nothing here is live: ${state.outage.message}. Trying again…`];
  }
  if (!state.alerts) return ["unknown", "Alerts unknown", "Connecting to their stream…"];
  if (!alerts.length) return ["calm", "No active alerts"];
  const targets = alerts.filter((alert) => alert.kind === "target");
  const ordered = [...targets, ...alerts.filter((alert) => alert.kind !== "target")];
  const isQuiet = alerts.every((alert) => alert.kind === "unidentified");
  const level = targets.length ? "alarm" : isQuiet ? "notice" : "fault";
  return [level, plural(alerts.length, "alert"), ordered.slice(0, MAX_SHOWN).map(chip)];
}

function chip(alert) {
  const now = latestDetection(alert)?.bearing;
  const bearing = now ?? alert.detection?.bearing;
  return h(
    "a.chip",
    { href: cameraHref(alert.camera_id), title: alert.summary, "data-kind": alert.kind },
    h("strong", alertTitle(alert)),
    h("span.name", alert.camera_id),
    bearing && h("strong", direction(bearing)),
    h("small", now ? "now" : `at ${clock(alert.start_time)}`),
  );
}

function health() {
  if (state.outage) return badge("offline");
  const { problems, cameras } = state.status;
  if (problems.length) return badge("down", plural(problems.length, "problem"));
  const watching = cameras.filter((camera) => camera.state !== "finished");
  const live = watching.filter((camera) => camera.state === "live").length;
  if (!watching.length) return badge("finished", "Not watching");
  return badge(live === watching.length ? "live" : "blind", `${live} of ${watching.length} live`);
}
