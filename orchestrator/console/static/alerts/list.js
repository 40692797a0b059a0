// The alerts that last, and the stored ones, as a guard takes them over at a change of shift.

import { call } from "../api.js";
import { h, patch } from "../dom.js";
import { filters } from "../filters.js";
import { between, dateTime, direction, percent } from "../format.js";
import { pagedList } from "../paging.js";
import { activeAlerts, on, state, track } from "../state.js";
import * as ui from "../widgets.js";
import * as reviewing from "./review.js";

const { KINDS, VERDICTS, alertTitle, orSaySo, review, reviewText } = reviewing;
// Events that come within this time share one refresh.
const REFRESH_MS = 200;
const MAX_PICTURES = 200;
const REVIEWS = [
  ["", "Any"],
  ["waiting", "To acknowledge"],
  ["unreviewed", "Not acknowledged"],
  ["acknowledged", "Acknowledged"],
  ["locked", "Locked"],
  ...VERDICTS.map((each) => [each, `Judged ${each}`]),
];
const SELECTS = [
  ["kind", "Kind", [["", "All kinds"], ...Object.entries(KINDS)]],
  ["review", "Review", REVIEWS],
];
const STEPS = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };

const badge = (alert) =>
  alert.replay
    ? ui.badge("finished", `Replay: ${alertTitle(alert)}`)
    : ui.badge(alert.kind === "target" ? "down" : "blind", alertTitle(alert));

const confidence = ({ detection }) =>
  detection?.label_confidence > 0 &&
  detection.label !== "unknown" &&
  h("small", `${percent(detection.label_confidence)} sure`);

const COLUMNS = {
  Alert: (alert) =>
    h(
      "a.row",
      { href: ui.alertHref(alert.alert_id) },
      alert.detection && ui.thumbnail(alert.thumbnail),
      h("span.lines", badge(alert), confidence(alert)),
    ),
  Camera: (alert) => (alert.camera_id ? ui.cameraLink(alert.camera_id) : "–"),
  Raised: (alert) => dateTime(alert.start_time),
  Lasted: (alert) => (alert.end_time ? between(alert.start_time, alert.end_time) : "Ongoing"),
  Details: ({ rule, detection, summary }) =>
    detection
      ? [
          detection.bearing && direction(detection.bearing),
          rule ? `Rule ${rule}` : "Class unknown",
          ...detection.zones,
        ]
          .filter(Boolean)
          .join(" · ")
      : summary,
  Review: (alert) =>
    !alert.review && state.guard
      ? [
          ui.button("Acknowledge", () => orSaySo(review(alert.alert_id))),
          alert.escalation_time && h("small.reason", "Escalated"),
        ]
      : [reviewText(alert), alert.review?.note && h("small.reason.note", alert.review.note)],
};

const table = (alerts) => ui.table(COLUMNS, alerts, ({ alert_id }) => ({ "data-key": alert_id }));

export function alertsPage(signal, parameters) {
  const active = h("");
  const csv = h("a.button", { download: true }, "CSV");
  let [past, pictures, timer] = [[], new Map(), undefined];
  const stored = pagedList("QueryAlerts", "alerts", (alerts) => {
    past = alerts;
    if (alerts.length) return table(alerts);
    return ui.empty("No past alerts", "None that has ended matches these filters.");
  });
  const form = filters("alerts", parameters, SELECTS, (values) => {
    stored.element.hidden = csv.hidden = !values;
    if (!values) return;
    const { camera_ids, time_range, kind, review } = values;
    const query = { camera_ids, time_range, kinds: kind ? [kind] : [], review, ended: true };
    stored.show({ ...query, with_thumbnails: true, page_size: 50 });
    csv.href = ui.exportHref("alerts.csv", query);
  });

  function showActive() {
    const alerts = activeAlerts().map((each) => ({ ...each, thumbnail: pictures.get(each.alert_id) }));
    const isKnown = state.alerts && !state.outage && state.status.ready;
    const nothing = isKnown ? "None." : "Unknown until alerts get through.";
    patch(active, alerts.length ? table(alerts) : h("p.none", nothing));
  }

  async function loadPictures() {
    const asked = { active: true, with_thumbnails: true, page_size: MAX_PICTURES };
    const { alerts } = await call("QueryAlerts", asked).catch(() => ({ alerts: [] }));
    pictures = new Map(alerts.map((each) => [each.alert_id, each.thumbnail]));
    showActive();
  }

  function refreshSoon() {
    timer ??= setTimeout(() => {
      timer = undefined;
      stored.refresh();
      loadPictures();
    }, REFRESH_MS);
  }

  const page = h(
    ".page.alerts",
    ui.heading("Alerts", h("a.button", { href: "#/learning" }, "Verdicts")),
    h("section.panel.flush.current", { "aria-label": "Active" }, h("h2", "Active"), active),
    h("section.panel.flush", { "aria-label": "Past" }, h("h2", "Past", csv), form.element, stored.element),
    h("p.hint.keys", `J and K choose an alert, and Enter opens it. ${state.guard ? reviewing.KEY_HINT : ""}`),
  );
  track(showActive, signal);
  on("alert", ({ event }) => event !== "updated" && refreshSoon(), signal);
  on("resumed", refreshSoon, signal);
  reviewing.onKeys((event) => onKey(event, page, [...activeAlerts(), ...past]), signal);
  form.load();
  loadPictures();
  return page;
}

/** The chosen alert is the one that has the focus, so new ones never move it to another. */
function onKey({ key, target }, page, alerts) {
  const rows = [...page.querySelectorAll("tr[data-key]")];
  const place = rows.indexOf(target.closest("tr"));
  const choose = (row) => row?.querySelector("a").focus();
  if (key in STEPS) {
    choose(rows[place < 0 ? 0 : place + STEPS[key]]);
    return true;
  }
  const alert = alerts.find((each) => each.alert_id === rows[place]?.dataset.key);
  const changes = alert && state.guard && reviewing.changesFor(key, alert);
  if (changes) orSaySo(review(alert.alert_id, changes));
  return Boolean(changes);
}
