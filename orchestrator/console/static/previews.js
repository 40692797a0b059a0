// One connection for the pictures that are on screen, and none while the tab is hidden.

import { follow } from "./api.js";

const MAX_CAMERAS = 64;
const SETTLE_MS = 100;
const SIGHTING_MS = 2000;
const PICTURES = ["corrected", "raw", "bias"];

const latest = new Map();

/** An alert's target as its camera shows it now, if that camera is on screen. */
export function latestDetection(alert) {
  const seen = latest.get(alert.camera_id);
  if (!seen || performance.now() > seen.at + SIGHTING_MS) return undefined;
  return seen.detections.find((each) => each.track_id === alert.detection?.track_id);
}

export class Previews {
  #viewers = new Map();
  #visible = new Set();
  #viewing = new Map();
  #observer = new IntersectionObserver((entries) => this.#onScreen(entries));
  #watched = "[]";
  #detail;
  #stop;
  #timer;

  constructor(signal, detail = false) {
    this.#detail = detail;
    document.addEventListener("visibilitychange", () => this.#watch(), { signal });
    signal.addEventListener("abort", () => {
      this.#observer.disconnect();
      this.#visible.clear();
      this.#watch();
    });
  }

  /** `viewer` gets its camera's previews while any of `element` is on screen. */
  add(element, viewer) {
    this.#viewers.set(element, viewer);
    this.#observer.observe(element);
  }

  remove(element) {
    this.#observer.unobserve(element);
    this.#viewers.delete(element);
    this.#onScreen([{ target: element, isIntersecting: false }]);
  }

  #onScreen(entries) {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting && this.#viewers.has(target)) this.#visible.add(target);
      else this.#visible.delete(target);
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#watch(), SETTLE_MS);
  }

  #watch() {
    const shown = document.hidden ? [] : [...this.#visible].slice(0, MAX_CAMERAS);
    const viewers = new Map(shown.map((each) => this.#viewers.get(each)).map((v) => [v.id, v]));
    const ids = [...viewers.keys()].sort();
    this.#viewing = viewers;
    if (JSON.stringify(ids) === this.#watched) return;
    this.#watched = JSON.stringify(ids);
    this.#stop?.();
    if (!ids.length) return;
    this.#stop = follow(
      "WatchPreviews",
      { camera_ids: ids, detail: this.#detail },
      (message) => message instanceof ArrayBuffer && this.#deliver(message),
      (reason) => this.#viewing.forEach((viewer) => viewer.interrupt(reason)),
    );
  }

  async #deliver(message) {
    const at = performance.now();
    const preview = await unpack(message);
    const { camera_id, detections } = preview.result;
    latest.set(camera_id, { at, detections });
    this.#viewing.get(camera_id)?.show(preview, at);
    await new Promise(requestAnimationFrame); // The next one is of no use before this one shows.
  }
}

async function unpack(message) {
  let offset = 4 + new DataView(message).getUint32(0);
  const preview = JSON.parse(new TextDecoder().decode(message.slice(4, offset)));
  for (const [index, size] of preview.sizes.entries()) {
    const jpeg = new Blob([new Uint8Array(message, offset, size)], { type: "image/jpeg" });
    if (size) preview[PICTURES[index]] = await createImageBitmap(jpeg);
    offset += size;
  }
  return preview;
}
