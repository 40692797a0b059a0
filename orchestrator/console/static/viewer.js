// One camera's picture. Whenever it is not live, a veil says so and its targets are not drawn.

import { call } from "./api.js";
import { h, patch } from "./dom.js";
import { capital, dateTime, jpegUrl } from "./format.js";
import { centre, paintTargets, paintZones, prepare } from "./paint.js";
import { activeAlerts, isHeeded, state } from "./state.js";

const TRAIL_MS = 4000;
const STALE_MS = 2500;
const MAX_STALE_MS = 15_000;
const TITLES = {
  offline: "Not live",
  starting: "Starting",
  down: "Camera down",
  blind: "Camera blind",
  finished: "Recording finished",
  waiting: "Waiting for a picture",
  stale: "Picture frozen",
};

export class Viewer {
  /** Set while zones are edited, to show in place of the camera's own. */
  draftZones = null;
  preview = null;
  condition = "waiting";
  /** By track ID. */
  targets = new Map();
  #canvas = h("canvas");
  #veil = h(".veil");
  #size = [0, 0];
  #shownAt = -Infinity;
  #interruption = "";
  #hasAskedForLast = false;
  #onUpdate;
  #timer;

  constructor(id, onUpdate) {
    this.id = id;
    this.#onUpdate = onUpdate;
    this.frame = h(".frame", this.#canvas);
    this.element = h(".viewer", this.frame, this.#veil);
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = [contentRect.width, contentRect.height];
      this.paint();
    }).observe(this.frame);
  }

  get aspect() {
    return this.preview ? this.preview.result.width / this.preview.result.height : 1.25;
  }

  show(preview, arrival) {
    if (arrival < this.#shownAt) return; // A newer one was decoded first.
    for (const name of ["corrected", "raw", "bias"]) this.preview?.[name]?.close();
    [this.preview, this.#shownAt, this.#interruption] = [preview, arrival, ""];
    this.element.style.setProperty("--aspect", this.aspect);
    this.element.dataset.frame = preview.result.frame_index;
    this.#follow(preview.result);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.update(), this.#patience() + 50);
    this.update(true);
  }

  interrupt(reason) {
    this.#interruption = reason;
    this.update();
  }

  update(isNewPicture = false) {
    const [condition, reason] = this.#judge();
    const wasLive = this.condition === "live";
    this.element.dataset.state = this.condition = condition;
    const last = this.preview && `Last picture at ${dateTime(this.preview.result.capture_time)}`;
    const words = () => [
      h("strong", TITLES[condition]),
      reason && h("span", capital(reason)),
      condition !== "blind" && last && h("small", last),
    ];
    patch(this.#veil, condition !== "live" && words());
    if (isNewPicture || !wasLive || condition !== "live") this.paint();
    this.#onUpdate(this);
    if (!this.preview && ["down", "finished"].includes(condition)) this.#showLast();
  }

  /** So that zones can be drawn on a camera that is not live. */
  async #showLast() {
    if (this.#hasAskedForLast) return;
    this.#hasAskedForLast = true;
    const asked = { camera_id: this.id, with_picture: true };
    const { picture } = await call("GetCamera", asked).catch(() => ({}));
    if (!picture) return;
    const image = new Image();
    image.src = jpegUrl(picture.corrected);
    const corrected = await image.decode().then(() => createImageBitmap(image));
    const result = { ...picture.result, detections: [] };
    if (!this.preview) this.show({ result, corrected }, -Infinity);
  }

  paint() {
    if (!this.#size[0]) return;
    const surface = prepare(this.#canvas, ...this.#size);
    if (this.preview) surface.context.drawImage(this.preview.corrected, 0, 0, ...this.#size);
    paintZones(surface, this.draftZones ?? state.cameras.get(this.id)?.setup?.zones ?? []);
    if (this.condition !== "live") return;
    const urgent = this.alerts().filter((alert) => alert.kind === "target");
    const alarming = new Set(urgent.map((alert) => alert.detection.track_id));
    const targets = [...this.targets].map(([id, each]) => ({ ...each, alarms: alarming.has(id) }));
    paintTargets(surface, this.preview, targets);
  }

  alerts() {
    return activeAlerts().filter((alert) => alert.camera_id === this.id && isHeeded(alert));
  }

  /** Why a live picture without targets need not be a clear sky, if there is a reason. */
  doubt() {
    const isMasked = state.cameras.get(this.id)?.setup?.zones.some((zone) => zone.ignore);
    if (isMasked) return "what is under its masks is not reported";
    const coverage = state.status?.coverage.find(({ now }) => now.camera_id === this.id);
    return coverage?.now.cause === "overloaded" ? coverage.now.reason : this.preview?.result.notice;
  }

  /** A slow camera's picture is live for longer. */
  #patience() {
    const rate = state.cameras.get(this.id)?.frame_rate;
    return rate ? Math.min(Math.max(STALE_MS, 2500 / rate), MAX_STALE_MS) : STALE_MS;
  }

  #judge() {
    const camera = state.cameras.get(this.id);
    if (state.outage) return ["offline", state.outage.message];
    if (!camera) return ["offline", "the camera was removed"];
    if (camera.state !== "live") return [camera.state, camera.reason];
    if (this.#interruption) return ["offline", this.#interruption];
    if (!this.preview) return ["waiting"];
    if (performance.now() > this.#shownAt + this.#patience()) return ["stale"];
    return [this.preview.result.blind ? "blind" : "live"];
  }

  /** Each target keeps its trail, and a small number that ties its box to its inset. */
  #follow({ detections, capture_time }) {
    const now = Date.parse(capture_time);
    const present = new Set(detections.map((each) => each.track_id));
    for (const id of this.targets.keys()) if (!present.has(id)) this.targets.delete(id);
    const used = new Set([...this.targets.values()].map((each) => each.number));
    let free = 1;
    for (const detection of detections) {
      while (used.has(free)) free++;
      const { number = free++, trail = [] } = this.targets.get(detection.track_id) ?? {};
      const recent = trail.filter(([, , time]) => time < now && time > now - TRAIL_MS);
      recent.push([...centre(detection.box), now]);
      this.targets.set(detection.track_id, { detection, number, trail: recent });
    }
  }
}
