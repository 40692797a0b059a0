// Every camera at once.

import { h, patch } from "../dom.js";
import { plural, rate } from "../format.js";
import { SiteMap, placedCameras } from "../map/map.js";
import { Previews } from "../previews.js";
import { state, track } from "../state.js";
import { Viewer } from "../viewer.js";
import { badge, cameraHref, name } from "../widgets.js";
import { noCameras } from "./cameras.js";

const GAP = 8;
const CAPTION = 30;
const ASPECT = 1.25;
// Below this, the wall scrolls instead.
const MIN_TILE = 220;
const SCROLLING_TILE = 300;

export function wallPage(signal) {
  const [grid, notice] = [h(".grid"), h(".notice")];
  const page = h(".wall", grid, notice);
  const previews = new Previews(signal);
  const tiles = new Map();
  const arrange = () => layOut(grid, tiles.size, page.clientWidth, page.clientHeight);
  new ResizeObserver(arrange).observe(page);

  track(() => {
    const before = tiles.size;
    for (const [id, { element }] of tiles) {
      if (state.cameras.has(id)) continue;
      previews.remove(element);
      element.remove();
      tiles.delete(id);
    }
    [...state.cameras.keys()].forEach((id, index) => {
      if (!tiles.has(id)) {
        const tile = makeTile(id);
        tiles.set(id, tile);
        grid.insertBefore(tile.element, grid.children[index] ?? null);
        previews.add(tile.element, tile.viewer);
      }
      tiles.get(id).viewer.update();
    });
    patch(notice, !tiles.size && noCameras());
    if (tiles.size !== before) arrange();
  }, signal);
  return withMap(page, signal);
}

function withMap(wall, signal) {
  const both = h(".wall-and-map", wall);
  let map;
  track(() => {
    const hasPlaces = placedCameras().length > 0;
    if (hasPlaces && !map) both.append((map = new SiteMap(signal).element));
    if (map) map.hidden = !hasPlaces;
  }, signal);
  return both;
}

function makeTile(id) {
  const caption = h(".caption");
  const viewer = new Viewer(id, ({ condition, targets }) => {
    const isLive = condition === "live";
    element.classList.toggle(
      "alarm",
      viewer.alerts().some((alert) => alert.kind === "target"),
    );
    element.dataset.state = condition;
    const none = viewer.doubt() ? "None reported" : "Clear";
    patch(
      caption,
      name("strong", id),
      isLive && h("span.targets", targets.size ? plural(targets.size, "target") : none),
      isLive && h("span.rate", rate(state.cameras.get(id))),
      badge(condition),
    );
  });
  const element = h("a.tile", { href: cameraHref(id) }, caption, viewer.element);
  return { element, viewer };
}

/** The number of columns that makes the tiles largest while all of them fit. */
function layOut(grid, tiles, width, height) {
  const across = (columns) => (width - GAP * (columns + 1)) / columns;
  let best = { columns: 1, size: 0 };
  for (let columns = 1; columns <= tiles; columns++) {
    const rows = Math.ceil(tiles / columns);
    const size = Math.min(across(columns), ((height - GAP) / rows - GAP - CAPTION) * ASPECT);
    if (size > best.size) best = { columns, size };
  }
  if (best.size < MIN_TILE || width < 2 * SCROLLING_TILE) {
    const columns = Math.max(1, Math.floor(width / SCROLLING_TILE));
    best = { columns, size: across(columns) };
  }
  grid.style.gridTemplateColumns = `repeat(${best.columns}, ${Math.floor(best.size)}px)`;
}
