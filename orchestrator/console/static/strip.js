// What every page shows above itself: the service's health, the alerts that last, and those that
// nobody has acknowledged.

import { alertTitle } from "./alerts/review.js";
import { h, patch } from "./dom.js";
import { capital, clock, direction, plural } from "./format.js";
import { latestDetection } from "./previews.js";
import { MAX_WAITING, activeAlerts, isHeeded, state, track, unwatched } from "./state.js";
import { alertHref, badge, button, cameraHref, name } from "./widgets.js";

const MAX_SHOWN = 12;

export function showStrip() {
  const strip = document.getElementById("strip");
  const [lead, items] = [h("a.lead", { href: "#/alerts" }), h(".items")];
  const more = h("a.more", { href: "#/alerts" });
  const waiting = h("a.waiting", { href: "#/alerts?review=waiting" });
  let alerts = [];
  // Chips that do not fit wrap out of sight, and are counted.
  const countHidden = () => {
    const chips = [...items.querySelectorAll(".chip")];
    const hidden = chips.filter((each) => each.offsetTop > chips[0].offsetTop);
    for (const each of chips) each.inert = hidden.includes(each);
    const rest = chips.length && alerts.length - chips.length + hidden.length;
    patch(more, rest > 0 && `+${rest} more`);
  };
  new ResizeObserver(countHidden).observe(items);
  strip.append(lead, items, more, waiting);
  strip.hidden = false;
  track(() => {
    alerts = onePerIncident(activeAlerts().filter(isHeeded));
    const [level, headline, rest] = summary(alerts);
    strip.dataset.level = level;
    strip.dataset.acknowledged = alerts.every((alert) => alert.review);
    patch(lead, headline);
    patch(waiting, level !== "waiting" && state.waiting?.length > 0 && toAcknowledge());
    for (const each of items.children) each.inert = false;
    patch(items, typeof rest === "string" ? h("span.why", rest) : rest);
    countHidden();
    patch(document.getElementById("health"), health());
    document.title = level === "calm" ? "irwatch" : `${headline} · irwatch`;
  });
}

/** A target's own alert stands for those that follow it, while it lasts. */
function onePerIncident(alerts) {
  const led = new Set(alerts.filter((each) => !each.follows).map((each) => each.incident_id));
  return alerts.filter((each) => !each.follows || !led.has(each.incident_id));
}

function toAcknowledge() {
  const { length } = state.waiting;
  return `${length}${length < MAX_WAITING ? "" : "+"} to acknowledge`;
}

function summary(alerts) {
  if (state.outage?.status === 401) {
    return ["lost", "Signed out", button("Sign in again", () => location.reload())];
  }
  if (state.outage) {
    const lead = state.outage.status ? "Service not ready" : "Connection lost";
    return ["lost", lead, `Nothing here is live: ${state.outage.message}. Trying again…`];
  }
  if (!state.alerts) return ["unknown", "Alerts unknown", "Connecting to their stream…"];
  if (!alerts.length) return withoutAlerts();
  const targets = alerts.filter((alert) => alert.kind === "target");
  const ordered = [...targets, ...alerts.filter((alert) => alert.kind !== "target")];
  const isQuiet = alerts.every((alert) => alert.kind === "unidentified");
  const level = targets.length ? "alarm" : isQuiet ? "notice" : "fault";
  return [level, plural(alerts.length, "alert"), ordered.slice(0, MAX_SHOWN).map(chip)];
}

/** That there are none means something only while all is watched, and would get through. */
function withoutAlerts() {
  const { problems, coverage } = state.status;
  const missing = unwatched().length;
  if (missing) {
    const lead = `${coverage.length - missing} of ${plural(coverage.length, "camera")} watched`;
    return [missing < coverage.length ? "unknown" : "fault", lead, capital(problems[0] ?? "")];
  }
  if (problems.length) return ["fault", plural(problems.length, "problem"), capital(problems[0])];
  if (!coverage.length) return ["unknown", "Not watching", "There is no live camera."];
  if (!state.waiting) return ["unknown", "Alerts unknown", "Asking which are unacknowledged…"];
  if (state.waiting.length) {
    return ["waiting", toAcknowledge(), state.waiting.slice(0, MAX_SHOWN).map(chip)];
  }
  const muted = activeAlerts().filter((alert) => !alert.replay).length;
  if (muted) return ["notice", plural(muted, "muted alert")];
  return ["calm", "No active alerts"];
}

function chip(alert) {
  const now = !alert.end_time && latestDetection(alert)?.bearing;
  const bearing = now || alert.detection?.bearing;
  const live = alert.camera_id ? cameraHref(alert.camera_id) : "#/system";
  const href = alert.end_time ? alertHref(alert.alert_id) : live;
  return h(
    "a.chip",
    { href, title: alert.summary, "data-kind": alert.kind },
    h("strong", alertTitle(alert)),
    alert.camera_id && name("span", alert.camera_id),
    bearing && h("strong", direction(bearing)),
    h("small", now ? "now" : `at ${clock(alert.start_time)}`),
    alert.review && h("small", { title: "Acknowledged" }, "✓"),
  );
}

function health() {
  if (state.outage) return badge("offline");
  const { problems, coverage } = state.status;
  if (problems.length) return badge("down", plural(problems.length, "problem"));
  if (!coverage.length) return badge("finished", "Not watching");
  const live = coverage.length - unwatched().length;
  return badge(live === coverage.length ? "live" : "blind", `${live} of ${coverage.length} live`);
}
