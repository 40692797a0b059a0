// Draws the site from above, with north up.

import { capital } from "../format.js";

const RADIANS = Math.PI / 180;
// The 95% ellipse in two dimensions, in standard deviations.
const ELLIPSE = 2.448;
// A target's arrow reaches to where it will be in this many seconds.
const AHEAD_SECONDS = 2;
const [NAME_WIDTH, LINE] = [110, 14];

const colours = new Map();

function colour(name) {
  if (!colours.has(name)) {
    const style = getComputedStyle(document.documentElement);
    colours.set(name, style.getPropertyValue(`--${name}`) || style.getPropertyValue("--unknown"));
  }
  return colours.get(name);
}

export function paintMap(context, view, scene) {
  const { picture, site, areas, cameras, sightings, targets } = scene;
  context.font = "600 12px system-ui, sans-serif";
  context.lineJoin = "round";
  if (picture) {
    const [[left, top], [right, bottom]] = [site.north_west, site.south_east].map((p) => view.at(p));
    context.globalAlpha = 0.6;
    context.drawImage(picture, left, top, right - left, bottom - top);
    context.globalAlpha = 1;
  }
  for (const camera of cameras) paintView(context, view, camera, site.range);
  for (const area of areas) paintArea(context, view, area);
  const fixes = new Map(targets.map(({ fix }) => [fix.target_id, fix]));
  for (const each of sightings) paintLine(context, view, each, fixes.get(each.target_id), site.range);
  for (const { id, pose, isWatched } of cameras) {
    dot(context, view.at(pose), 4, colour(isWatched ? "accent" : "warning"));
    const [x, y] = view.at(pose);
    const text = isWatched ? id : `${id}: not watched`;
    write(context, text, x, y + 18, colour(isWatched ? "muted" : "warning"), "center");
  }
  for (const target of targets) paintTarget(context, view, target);
  nameTargets(context, view, [...fixes.values()]);
  paintScale(context, view);
}

/** What it sees, and hatched what it does not: a mask's directions, or all while it is unwatched. */
function paintView(context, view, { pose, zones, isWatched }, range) {
  const half = Math.tan((pose.horizontal_fov / 2) * RADIANS);
  const level = Math.max(0.01, Math.cos(pose.tilt * RADIANS));
  const angle = (share) => (pose.heading - 90) * RADIANS + Math.atan2((2 * share - 1) * half, level);
  const sector = (from, to) => {
    context.beginPath();
    context.moveTo(...view.at(pose));
    context.arc(...view.at(pose), range * view.scale, angle(from), angle(to));
    context.closePath();
  };
  sector(0, 1);
  if (!isWatched) return finish(context, `${colour("warning")}80`, 1, hatching(context, "warning"));
  finish(context, `${colour("accent")}50`, 1, `${colour("accent")}14`);
  for (const { points } of zones.filter((zone) => zone.ignore)) {
    const shares = points.map(({ x }) => x);
    sector(Math.min(...shares), Math.max(...shares));
    finish(context, null, 0, hatching(context, "mask"));
  }
}

function paintArea(context, view, { name, points, isOpen }) {
  const corners = points.map((point) => view.at(point));
  if (!corners.length) return;
  trace(context, corners);
  if (!isOpen) context.closePath();
  finish(context, colour("alarm"), 1.5, `${colour("alarm")}1c`);
  if (isOpen) for (const corner of corners) dot(context, corner, 4, colour("alarm"));
  const [x, y] = corners.reduce((a, b) => (b[1] < a[1] ? b : a));
  write(context, name, x + 6, y - 6, colour("alarm"));
}

/** It ends at its target. With no fix the range is unknown, so it is dashed and runs on. */
function paintLine(context, view, { origin, detection }, fix, range) {
  if (!origin || !detection.bearing) return;
  const end = fix ? view.at(fix) : view.along(origin, detection.bearing.azimuth, range);
  trace(context, [view.at(origin), end]);
  context.setLineDash(fix ? [] : [6, 5]);
  finish(context, `${colour((fix ?? detection).label)}${fix ? "60" : "d0"}`, 1);
  context.setLineDash([]);
}

function paintTarget(context, view, { fix, trail }) {
  const [ink, [x, y]] = [colour(fix.label), view.at(fix)];
  trace(
    context,
    trail.map((place) => view.at(place)),
  );
  finish(context, `${ink}a0`, 2);
  const [east, both, , , north] = fix.covariance;
  const [mean, spread] = [(east + north) / 2, Math.hypot((east - north) / 2, both)];
  const radii = [spread, -spread].map((v) => ELLIPSE * Math.sqrt(Math.max(0, mean + v)) * view.scale);
  context.beginPath();
  context.ellipse(x, y, ...radii, -Math.atan2(2 * both, east - north) / 2, 0, 2 * Math.PI);
  finish(context, ink, 1, `${ink}38`);
  const ahead = [fix.velocity.east, fix.velocity.north].map((v) => v * AHEAD_SECONDS);
  trace(context, [[x, y], view.at(fix, ...ahead)]);
  finish(context, colour("text"), 1);
  dot(context, [x, y], 3.5, ink);
}

/** From the top down, each name moves below those that it would cover. */
function nameTargets(context, view, fixes) {
  const placed = [];
  for (const fix of fixes.sort((a, b) => b.latitude - a.latitude)) {
    const [x, own] = view.at(fix);
    const above = placed.filter(([other]) => Math.abs(other - x) < NAME_WIDTH);
    const y = Math.min(Math.max(own, ...above.map(([, top]) => top + LINE)), own + 3 * LINE);
    placed.push([x, y]);
    const text = `${capital(fix.label)}, ${Math.round(fix.height)} m up`;
    write(context, text, x + 9, y - 6, colour(fix.label));
  }
}

function paintScale(context, view) {
  const most = 120 / view.scale;
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = [5, 2, 1].find((each) => each * power <= most) * power;
  const y = view.height - 12;
  trace(context, [
    [12, y],
    [12 + metres * view.scale, y],
  ]);
  finish(context, colour("muted"), 2);
  const length = metres < 1000 ? `${metres} m` : `${metres / 1000} km`;
  write(context, `${length} · north is up`, 12, y - 7, colour("muted"));
}

function trace(context, points) {
  context.beginPath();
  for (const point of points) context.lineTo(...point);
}

function finish(context, strokeStyle, lineWidth, fillStyle) {
  Object.assign(context, { strokeStyle, lineWidth, fillStyle });
  if (fillStyle) context.fill();
  if (strokeStyle) context.stroke();
}

function dot(context, [x, y], radius, ink) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  finish(context, colour("ground"), 1, ink);
}

function write(context, text, x, y, fillStyle, textAlign = "left") {
  Object.assign(context, { fillStyle, textAlign, strokeStyle: colour("ground"), lineWidth: 3 });
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

const patterns = new Map();

function hatching(context, name) {
  if (!patterns.has(name)) {
    const tile = new OffscreenCanvas(9, 9).getContext("2d");
    trace(tile, [
      [0, 9],
      [9, 0],
    ]);
    finish(tile, `${colour(name)}50`, 1);
    patterns.set(name, context.createPattern(tile.canvas, "repeat"));
  }
  return patterns.get(name);
}
