// The map, with its targets in words.

import { h, patch } from "../dom.js";
import { plural, position } from "../format.js";
import { state, track, unwatched } from "../state.js";
import * as ui from "../widgets.js";
import { areaEditor } from "./areas.js";
import { SiteMap, placedCameras } from "./map.js";

const MAX_LISTED = 50;
const HOUR_MS = 3_600_000;
const KEY =
  "Blue is what a camera sees, and a fix takes two. Hatched is masked or not watched. " +
  "A dashed line is one camera's bearing, with no range. An ellipse holds its target 95% of the time.";

export function mapPage(signal) {
  const [list, notice] = [h(".stack"), h("")];
  const map = new SiteMap(signal, () => {
    patch(list, targetList(map));
    areas?.update();
  });
  const areas = state.admin ? areaEditor(map, signal) : null;
  const start = new Date(Date.now() - HOUR_MS).toISOString();
  const link = (text, format) =>
    h("a.button", { href: ui.exportHref(`targets.${format}`, { start }), download: true }, text);
  const side = h(
    ".stack",
    ui.panel("Targets", list),
    areas?.element,
    ui.panel("The last hour's paths", h(".actions", link("GeoJSON", "geojson"), link("KML", "kml"))),
    h("p.hint", KEY),
  );
  const body = h(".map-page", map.element, side);
  track(() => {
    body.hidden = !placedCameras().length;
    const text = "Give a camera's pose its latitude and longitude, on the camera's page.";
    patch(notice, body.hidden && ui.empty("No camera has a place", text));
  }, signal);
  return [body, notice];
}

function targetList({ targets, sightings }) {
  if (!targets) return h("p.hint", "Unknown while the map is not live.");
  const lone = sightings.filter((each) => !each.target_id).length;
  const row = ({ fix }) => {
    const speed = Math.round(Math.hypot(fix.velocity.east, fix.velocity.north));
    const cameras = fix.sources.map((each) => each.camera_id).join(", ");
    const over = fix.areas.length ? `, over ${fix.areas.join(", ")}` : "";
    return h(
      ".target",
      h("", ui.labelTag(fix.label), ` ${speed} m/s${over}`),
      h("", position(fix)),
      h("small", `Seen by ${cameras}`),
    );
  };
  const none = unwatched().length ? "None, but not all cameras are watched." : "None.";
  return [
    targets.slice(0, MAX_LISTED).map(row),
    targets.length > MAX_LISTED && h("p.hint", `And ${targets.length - MAX_LISTED} more.`),
    lone > 0 && h("p.hint", `${plural(lone, "sighting")} with no fix.`),
    !targets.length && !lone && h("p.hint", none),
  ];
}
