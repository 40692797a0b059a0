// A live map of the site. Whenever it is not live it says so, and its targets are not drawn.

import { call, follow } from "../api.js";
import { h, patch } from "../dom.js";
import { jpegUrl } from "../format.js";
import { state, track } from "../state.js";
import { button } from "../widgets.js";
import { paintMap } from "./paint.js";
import { View } from "./view.js";

const TRAIL_MS = 30_000;
const SITE_MS = 5000;
// Whatever is in the sky moves or goes sooner than this.
const STALE_MS = 3000;
// In CSS pixels: a press that moves less is a click.
const REACH = 6;

export const placedCameras = () =>
  [...state.cameras.values()].filter(({ setup }) => setup?.pose?.latitude !== undefined);

export class SiteMap {
  /** GetMap's answer, once there is one. */
  site = null;
  /** Set while areas are edited, to show in place of the site's own. */
  draftAreas = null;
  /** Each has its `fix` and its `trail`. It is null while the map is not live. */
  targets = null;
  sightings = [];
  /** Is given the place of a click. */
  onClick = null;
  #canvas = h("canvas", { role: "img" });
  #notice = h("p.notice");
  #view = new View();
  #picture = null;
  #isMoved = false; // By the user. Until then it shows the whole site.
  #heardAt = 0;
  #siteDue = 0;
  #isDue = false;
  #onUpdate;

  constructor(signal, onUpdate = () => {}) {
    this.#onUpdate = onUpdate;
    const zoom = (text, factor, label) =>
      button(text, () => this.#move(() => this.#view.zoom(factor)), { "aria-label": label });
    const fit = button("Whole site", () => this.#move(() => (this.#isMoved = false)));
    const tools = h(".tools", zoom("+", 1.5, "Zoom in"), zoom("−", 1 / 1.5, "Zoom out"), fit);
    this.element = h(".map", this.#canvas, this.#notice, tools);
    new ResizeObserver(([{ contentRect }]) => {
      [this.#view.width, this.#view.height] = [contentRect.width, contentRect.height];
      this.paint();
    }).observe(this.element);
    this.#listen();
    const lose = () => this.#show(null, []);
    const stop = follow("SubscribeTargets", {}, ({ situation }) => this.#take(situation), lose);
    signal.addEventListener("abort", stop);
    queueMicrotask(() =>
      track(() => {
        if (performance.now() > this.#siteDue) this.loadSite();
        const hasAny = this.targets?.length || this.sightings.length;
        if (hasAny && performance.now() > this.#heardAt + STALE_MS) lose();
        this.paint();
      }, signal),
    );
  }

  async loadSite() {
    this.#siteDue = performance.now() + SITE_MS;
    const site = await call("GetMap", { with_picture: !this.#picture }).catch(() => this.site);
    if (site?.picture) {
      const picture = h("img", { src: jpegUrl(site.picture) }); // A browser also takes a PNG so.
      this.#picture = await picture.decode().then(
        () => picture,
        () => null,
      );
    } else if (!site?.north_west) this.#picture = null;
    this.site = site;
    this.#show(this.targets, this.sightings);
  }

  paint() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#paintNow();
    });
  }

  #take(situation) {
    if (!situation) return;
    const now = (this.#heardAt = performance.now());
    const trails = new Map(this.targets?.map(({ fix, trail }) => [fix.target_id, trail]));
    const targets = situation.fixes.map((fix) => {
      const trail = (trails.get(fix.target_id) ?? []).filter(({ at }) => at > now - TRAIL_MS);
      return { fix, trail: [...trail, { at: now, latitude: fix.latitude, longitude: fix.longitude }] };
    });
    this.#show(targets, situation.sightings);
  }

  #show(targets, sightings) {
    [this.targets, this.sightings] = [targets, sightings];
    patch(this.#notice, !targets && "Not live: targets are unknown");
    this.element.dataset.targets = targets?.length ?? "";
    this.paint();
    this.#onUpdate();
  }

  #paintNow() {
    const [view, site] = [this.#view, this.site];
    const watched = state.status?.coverage.filter(({ now }) => now.cause === "watched") ?? [];
    const watchedIds = new Set(state.outage ? [] : watched.map(({ now }) => now.camera_id));
    const cameras = placedCameras().map(({ camera_id: id, setup: { pose, zones } }) => {
      return { id, pose, zones, isWatched: watchedIds.has(id) };
    });
    const count = cameras.filter((each) => each.isWatched).length;
    this.#canvas.ariaLabel = `Map of the site: ${count} of ${cameras.length} cameras watched`;
    const [width, height] = [view.width, view.height].map((v) => Math.round(v * devicePixelRatio));
    Object.assign(this.#canvas, { width, height });
    if (!site || !cameras.length || !width || !height) return;
    if (!this.#isMoved) {
      const poses = cameras.map(({ pose }) => pose);
      view.fit(poses, site.range, site.areas.flatMap((area) => area.points));
    }
    const context = this.#canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    const [areas, picture] = [this.draftAreas ?? site.areas, this.#picture];
    const [targets, sightings] = [this.targets ?? [], this.sightings];
    paintMap(context, view, { picture, site, areas, cameras, sightings, targets });
  }

  #move(change) {
    this.#isMoved = true;
    change();
    this.paint();
  }

  #listen() {
    let [last, isDragged] = [null, false];
    this.#canvas.onpointerdown = ({ offsetX, offsetY, pointerId }) => {
      [last, isDragged] = [[offsetX, offsetY], false];
      this.#canvas.setPointerCapture(pointerId);
    };
    this.#canvas.onpointermove = ({ offsetX, offsetY }) => {
      if (!last) return;
      const step = [offsetX - last[0], offsetY - last[1]];
      isDragged ||= Math.hypot(...step) > REACH;
      if (!isDragged) return;
      last = [offsetX, offsetY];
      this.#move(() => this.#view.pan(...step));
    };
    this.#canvas.onpointerup = () => {
      if (last && !isDragged) this.onClick?.(this.#view.placeAt(...last));
      last = null;
    };
    this.#canvas.onpointercancel = () => (last = null);
    this.#canvas.onwheel = (event) => {
      event.preventDefault();
      const factor = event.deltaY < 0 ? 1.2 : 1 / 1.2;
      this.#move(() => this.#view.zoom(factor, event.offsetX, event.offsetY));
    };
  }
}
