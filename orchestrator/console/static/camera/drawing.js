// Draws and reshapes zones on a viewer, by mouse, pen or touch. Corners also take the arrow keys.

import { fill, h } from "../dom.js";

// In CSS pixels: a press that moves less is a click, and a click this near a corner is on it.
const REACH = 10;
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE = 0.005;

const share = (value) => Number(Math.min(Math.max(value, 0), 1).toFixed(4));

export class Drawing {
  /** The zone that is being drawn. */
  zone = null;
  #layer = h(".drawing");
  #zones = [];
  #pressed = null;
  #viewer;
  #listener;

  /** `listener` has onFinish(zone), onMove() and onModeChange(). */
  constructor(viewer, listener, signal) {
    [this.#viewer, this.#listener] = [viewer, listener];
    viewer.frame.append(this.#layer);
    this.#layer.onpointerdown = (event) => this.#press(event);
    this.#layer.onpointermove = (event) => this.#move(event);
    this.#layer.onpointerup = (event) => this.#release(event);
    this.#layer.onpointercancel = () => (this.#pressed = null);
    addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  show(zones) {
    this.#zones = zones;
    this.#layer.classList.toggle("active", Boolean(this.zone));
    const handles = (zone) => zone.points.map((point) => this.#handle(zone, point));
    fill(this.#layer, (this.zone ? [this.zone] : zones).map(handles));
    this.#paint();
  }

  start(zone) {
    this.zone = zone;
    this.show(this.#zones);
    this.#listener.onModeChange();
  }

  cancel() {
    this.start(null);
  }

  finish() {
    const zone = this.zone;
    if (zone.points.length < 3) return;
    this.cancel();
    this.#listener.onFinish(zone);
  }

  #paint(points = this.zone?.points, unfinished = true) {
    const growing = this.zone ? [{ ...this.zone, points, unfinished }] : [];
    this.#viewer.draftZones = [...this.#zones, ...growing];
    this.#viewer.paint();
  }

  #place(event) {
    const { left, top, width, height } = this.#layer.getBoundingClientRect();
    return { x: share((event.clientX - left) / width), y: share((event.clientY - top) / height) };
  }

  #isNear(a, b) {
    const { clientWidth, clientHeight } = this.#layer;
    return Math.hypot((a.x - b.x) * clientWidth, (a.y - b.y) * clientHeight) < REACH;
  }

  /** The rectangle, if the press that began the zone has become a drag. */
  #dragged(to) {
    const from = this.#pressed;
    if (!from || this.zone.points.length) return null;
    const corners = [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
    return this.#isNear(from, corners[1]) || this.#isNear(from, corners[3]) ? null : corners;
  }

  #press(event) {
    if (!this.zone || event.button) return;
    this.#pressed = this.#place(event);
    this.#layer.setPointerCapture(event.pointerId);
  }

  #move(event) {
    if (!this.zone) return;
    const place = this.#place(event);
    const rectangle = this.#dragged(place);
    this.#paint(rectangle ?? [...this.zone.points, place], !rectangle);
  }

  #release(event) {
    if (!this.zone || !this.#pressed) return;
    const [place, { points }] = [this.#place(event), this.zone];
    const rectangle = this.#dragged(place);
    this.#pressed = null;
    const closes =
      points.length && [points[0], points.at(-1)].some((end) => this.#isNear(end, place));
    if (!closes) points.push(...(rectangle ?? [place]));
    if (closes || rectangle) this.finish();
    else this.start(this.zone);
  }

  #key(event) {
    if (!this.zone || event.target.matches("input")) return;
    if (event.key === "Escape") this.cancel();
    if (event.key !== "Enter") return;
    event.preventDefault();
    this.finish();
  }

  #handle(zone, point) {
    const handle = h("button.handle", { type: "button", "aria-label": `Corner of ${zone.name}` });
    const position = () => {
      handle.style.left = `${100 * point.x}%`;
      handle.style.top = `${100 * point.y}%`;
    };
    const moveTo = (place) => {
      Object.assign(point, place);
      position();
      this.#paint();
      this.#listener.onMove();
    };
    handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
    handle.onpointermove = (event) => {
      if (handle.hasPointerCapture(event.pointerId)) moveTo(this.#place(event));
    };
    handle.onkeydown = (event) => {
      if (!(event.key in NUDGES)) return;
      event.preventDefault();
      const [right, down] = NUDGES[event.key];
      moveTo({ x: share(point.x + NUDGE * right), y: share(point.y + NUDGE * down) });
    };
    position();
    return handle;
  }
}
