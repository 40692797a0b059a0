// One stored track, with its path across the picture.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import {
  between,
  capital,
  count,
  dateTime,
  direction,
  jpegUrl,
  percent,
  shortId,
} from "../format.js";
import { centre, colour, paintZones, prepare, trace } from "../paint.js";
import { state } from "../state.js";
import * as ui from "../widgets.js";

// A hovering target's path has no end.
const MAX_FRAMES = 30_000;
const GRID = 8;

export const thumbnail = (track) =>
  track.thumbnail
    ? h("img.thumbnail", { src: jpegUrl(track.thumbnail), alt: "" })
    : h("span.thumbnail", h("small", "No picture"));

export async function showTrack(track_id) {
  const body = h(".stack", h("p.empty", "Loading…"));
  const dialog = ui.dialog(`Track ${shortId(track_id)}`, body);
  const path = [];
  let page_token = "";
  try {
    do {
      const page = await call("GetTrack", { track_id, page_token, page_size: 1000 });
      path.push(...page.path);
      page_token = page.next_page_token;
      render(body, page.track, path, Boolean(page_token));
    } while (page_token && dialog.open && path.length < MAX_FRAMES);
  } catch (error) {
    fill(body, ui.empty("This track could not be loaded", capital(error.message)));
  }
}

function render(body, track, path, isPartial) {
  const canvas = h("canvas.path", { role: "img", "aria-label": "The track's path" });
  const [first, last] = [path[0], path.at(-1)].map((frame) => frame?.detections[0].bearing);
  const pairs = [
    ["Class", ui.labelTag(track.label)],
    ["Camera", track.camera_id],
    ["Best score", percent(track.score)],
    ["First seen", dateTime(track.first_time)],
    ["Lasted", between(track.first_time, track.last_time)],
    ["Frames", count(track.detection_count)],
    first && ["From", direction(first)],
    last && !isPartial && ["To", direction(last)],
  ];
  fill(
    body,
    h(".track", thumbnail(track), ui.facts(pairs.filter(Boolean))),
    path.length > 0 && canvas,
    isPartial && h("p.hint", `The path shows the first ${count(path.length)} frames.`),
  );
  if (path.length) paintPath(canvas, track, path);
}

function paintPath(canvas, track, path) {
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
  paintZones(surface, state.cameras.get(track.camera_id)?.setup?.zones ?? []);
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
