// One stored track, with its path across the picture.

import { alertTitle, reviewText, verdictButtons } from "../alerts/review.js";
import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { between, capital, count, dateTime, direction, percent, shortId } from "../format.js";
import { centre, colour, paintZones, prepare, trace } from "../paint.js";
import { state } from "../state.js";
import * as ui from "../widgets.js";

// A hovering target's path has no end.
const MAX_FRAMES = 30_000;
const GRID = 8;

/** With the confidence in that class. */
export const classOf = ({ label, label_confidence: confidence, alerted_as_drone }) =>
  h(
    "span.row.class",
    ui.labelTag(label),
    label !== "unknown" && confidence > 0 && h("small", `${percent(confidence)} sure`),
    alerted_as_drone && label !== "drone" && ui.badge("down", "Alerted as a drone"),
  );

export function trackPage(signal, parameters) {
  const track_id = parameters.get("id") ?? "";
  const body = h(".panel.stack", h("p.empty", "Loading…"));
  const judged = h(".panel.stack", { hidden: true });

  async function load() {
    const path = [];
    let [page_token, setup] = ["", undefined];
    do {
      const page = await call("GetTrack", { track_id, page_token, page_size: 1000 });
      if (!page_token) showVerdict(judged, page.track);
      path.push(...page.path);
      [page_token, setup] = [page.next_page_token, setup ?? page.setup];
      render(body, page.track, path, setup, Boolean(page_token));
    } while (page_token && !signal.aborted && path.length < MAX_FRAMES);
  }

  load().catch((error) =>
    fill(body, ui.empty("This track could not be loaded", capital(error.message))),
  );
  return h(".page.narrow", ui.heading(`Track ${shortId(track_id)}`), body, judged);
}

async function showVerdict(panel, track) {
  const { track_id, camera_id } = track;
  const end = new Date(Date.parse(track.last_time) + 1).toJSON();
  const during = { camera_ids: [camera_id], time_range: { start: track.first_time, end } };
  const [{ verdicts }, { alerts }] = await Promise.all([
    call("QueryVerdicts", { track_id }),
    call("QueryAlerts", { ...during, page_size: 1000 }),
  ]);
  const [given] = verdicts;
  const judge = async (verdict, reviewer) => {
    await call("JudgeTrack", { track_id, verdict, reviewer });
    await showVerdict(panel, track);
  };
  const link = (alert) =>
    h("a", { href: ui.alertHref(alert.alert_id) }, `${alertTitle(alert)} alert: ${reviewText(alert)}`);
  fill(
    panel,
    h("h2", "What was it?"),
    state.guard && verdictButtons(given?.verdict, judge),
    h("p.hint", given ? `${capital(given.verdict)}, judged ${dateTime(given.time)}` : "No verdict"),
    alerts.filter((each) => each.detection?.track_id === track_id).map(link),
  );
  panel.hidden = false;
}

function render(body, track, path, setup, isPartial) {
  const canvas = h("canvas.path", { role: "img", "aria-label": "The track's path" });
  const [first, last] = [path[0], path.at(-1)].map((frame) => frame?.detections[0].bearing);
  const pairs = [
    ["Class", classOf(track)],
    ["Camera", track.camera_id],
    ["Chance that it flies", percent(track.score)],
    ["First seen", dateTime(track.first_time)],
    ["Lasted", between(track.first_time, track.last_time)],
    ["Frames", count(track.detection_count)],
    first && ["From", direction(first)],
    last && !isPartial && ["To", direction(last)],
    ["ID", h("code", track.track_id)],
  ];
  const zones = setup?.zones ?? [];
  const named = zones.length ? `The zones then: ${zones.map((each) => each.name).join(", ")}.` : "";
  fill(
    body,
    h(".track", ui.thumbnail(track.thumbnail), ui.facts(pairs.filter(Boolean))),
    path.length > 0 && canvas,
    h("p.hint", setup ? named : "The zones of that time are not stored."),
    isPartial && h("p.hint", `The path shows the first ${count(path.length)} frames.`),
  );
  if (path.length && canvas.isConnected) paintPath(canvas, track, path, zones);
}

function paintPath(canvas, track, path, zones) {
  const centres = path.map((frame) => centre(frame.detections[0].box));
  // Older history does not know its picture's size.
  const extent = (axis) => 1.1 * centres.reduce((most, each) => Math.max(most, each[axis]), 1);
  const [wide, high] = [path[0].width || extent(0), path[0].height || extent(1)];
  canvas.style.setProperty("--aspect", wide / high);
  const surface = prepare(canvas, canvas.clientWidth, canvas.clientHeight);
  const { context, width, height } = surface;
  context.fillStyle = colour("line");
  for (let step = 1; step < GRID; step++) {
    context.fillRect(Math.round((step * width) / GRID), 0, 0.5, height);
    context.fillRect(0, Math.round((step * height) / GRID), width, 0.5);
  }
  paintZones(surface, zones);
  const points = centres.map((point) => point.map((each) => (each * width) / wide));
  context.strokeStyle = colour(track.label);
  context.lineWidth = 2;
  trace(context, points);
  context.stroke();
  for (const [[x, y], name, ink] of [
    [points[0], "start", "text"],
    [points.at(-1), "end", track.label],
  ]) {
    context.fillStyle = colour(ink);
    context.beginPath();
    context.arc(x, y, 4, 0, 2 * Math.PI);
    context.fill();
    context.fillText(name, Math.min(x + 8, width - 36), y + (name === "end" ? 12 : -12));
  }
}
