// Draws a frame with its zones, trails, boxes and insets. Lengths are in CSS pixels.

import { direction, percent } from "./format.js";

const GAP = 6;
const LINE = 15;
const styles = getComputedStyle(document.documentElement);
const colours = {};

export const colour = (name) =>
  (colours[name] ??= styles.getPropertyValue(`--${name}`) || colour("unknown"));

export const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** Clears a canvas, and gives it one pixel for each of the screen's. */
export function prepare(canvas, width, height) {
  const [wide, high] = [width, height].map((each) => Math.round(each * devicePixelRatio));
  if (canvas.width !== wide || canvas.height !== high) [canvas.width, canvas.height] = [wide, high];
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.font = "600 11px system-ui, sans-serif";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  return { context, width, height };
}

export function trace(context, points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

export function paintZones(surface, zones) {
  const { context, width, height } = surface;
  for (const zone of zones.filter((each) => each.points.length)) {
    const points = zone.points.map(({ x, y }) => [x * width, y * height]);
    const ink = colour(zone.ignore ? "mask" : "accent");
    trace(context, points);
    if (!zone.unfinished) context.closePath();
    context.fillStyle = zone.ignore ? "#000a" : `${ink}14`;
    context.fill();
    context.strokeStyle = ink;
    context.lineWidth = 1;
    context.setLineDash([5, 4]);
    context.stroke();
    context.setLineDash([]);
    const [x, y] = points.reduce((a, b) => (b[0] + b[1] < a[0] + a[1] ? b : a));
    context.fillStyle = ink;
    if (!zone.unfinished) context.fillText(zone.name, x + 10, y + 13, width / 3);
  }
}

/** Each target has its `detection`, `trail`, `number`, and whether it `alarms`. */
export function paintTargets(surface, { corrected, result }, targets, insetSide) {
  const scale = surface.width / result.width;
  const marks = targets.map((target) => {
    const { box, label } = target.detection;
    const [x, y] = centre(box).map((each) => each * scale);
    const [width, height] = [box.width, box.height].map((each) => Math.max(14, each * scale + 8));
    const frame = { x: x - width / 2, y: y - height / 2, width, height };
    return { ...target, frame, ink: colour(target.alarms ? "alarm" : label) };
  });
  marks.sort((a, b) => b.alarms - a.alarms || a.number - b.number);
  const taken = marks.map((each) => each.frame);
  for (const mark of marks) paintTrack(surface, mark, scale);
  const places = insetPlaces(surface, insetSide).filter((place) => isFree(place, taken));
  marks.slice(0, places.length).forEach((mark, index) => {
    paintInset(surface, corrected, corrected.width / result.width, mark, places[index]);
    taken.push(places[index]);
  });
  for (const mark of marks) paintCaption(surface, mark, taken);
}

function paintTrack({ context }, { detection, trail, frame, ink }, scale) {
  context.save();
  context.strokeStyle = ink;
  context.lineWidth = 1.5;
  context.setLineDash(detection.coasting ? [3, 3] : []);
  context.strokeRect(frame.x, frame.y, frame.width, frame.height);
  context.setLineDash([]);
  // The trail stops at the box, so that it never hides the target.
  const outside = trail.map(([x, y]) => [x * scale, y * scale]);
  const point = ([x, y]) => ({ x, y, width: 0, height: 0 });
  while (outside.length && !isFree(point(outside.at(-1)), [frame])) outside.pop();
  context.globalAlpha = 0.6;
  trace(context, outside);
  context.stroke();
  context.restore();
}

/** Beside the box, on the first side where it hides nothing. */
function paintCaption(surface, { detection, number, frame, ink }, taken) {
  const { context } = surface;
  const lines = [`${number} · ${detection.label} ${percent(detection.label_confidence)}`];
  if (detection.bearing && surface.width > 340) lines.push(direction(detection.bearing));
  const width = Math.max(...lines.map((line) => context.measureText(line).width)) + 10;
  const height = LINE * lines.length + 2;
  const places = [
    [frame.x + frame.width + 3, frame.y],
    [frame.x - width - 3, frame.y],
    [frame.x, frame.y - height - 3],
    [frame.x, frame.y + frame.height + 3],
  ].map(([x, y]) => ({
    x: Math.min(Math.max(x, 0), surface.width - width),
    y: Math.min(Math.max(y, 0), surface.height - height),
    width,
    height,
  }));
  const place = places.find((each) => isFree(each, taken));
  if (!place) {
    // In a crowd, the number alone still leads to the inset.
    context.fillStyle = ink;
    context.fillText(number, frame.x + frame.width + 3, frame.y + 5);
    return;
  }
  taken.push(place);
  context.fillStyle = "#080b10c8";
  context.fillRect(place.x, place.y, width, height);
  lines.forEach((line, index) => {
    context.fillStyle = index ? colour("text") : ink;
    context.fillText(line, place.x + 5, place.y + 1.5 + LINE * (index + 0.5));
  });
}

/** Along the bottom, where the ground usually is. */
function insetPlaces({ width, height }, wanted = Math.min(Math.max(0.15 * width, 44), 104)) {
  const side = Math.round(wanted);
  return Array.from({ length: Math.floor((width - GAP) / (side + GAP)) }, (_, index) => ({
    x: GAP + index * (side + GAP),
    y: height - side - GAP,
    width: side,
    height: side,
  }));
}

function paintInset({ context }, picture, scale, { detection, number, ink }, place) {
  const { box } = detection;
  const side = Math.max(16, 1.8 * box.width, 1.8 * box.height) * scale;
  const [left, top] = centre(box).map((each) => each * scale - side / 2);
  const { x, y, width, height } = place;
  context.fillStyle = "#000";
  context.fillRect(x, y, width, height);
  context.drawImage(picture, left, top, side, side, x, y, width, height);
  context.strokeStyle = context.fillStyle = ink;
  context.lineWidth = 1.5;
  context.strokeRect(x, y, width, height);
  context.fillRect(x, y, context.measureText(number).width + 8, LINE);
  context.fillStyle = "#000";
  context.fillText(number, x + 4, y + LINE / 2 + 0.5);
}

const isFree = (a, others) =>
  others.every(
    (b) =>
      a.x > b.x + b.width || b.x > a.x + a.width || a.y > b.y + b.height || b.y > a.y + a.height,
  );
