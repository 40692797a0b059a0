// The stored tracks. The filters live in the address, so a view can be bookmarked or sent on.

import { h, patch } from "../dom.js";
import { LABELS, between, capital, dateTime, percent } from "../format.js";
import { pagedList } from "../paging.js";
import { state } from "../state.js";
import * as ui from "../widgets.js";
import { timeline } from "./timeline.js";
import { showTrack, thumbnail } from "./track.js";

const PERIODS = [
  ["", "All time"],
  ["1", "Last hour"],
  ["24", "Last 24 hours"],
  ["168", "Last 7 days"],
  ["custom", "From and to"],
];
const SCORES = [["", "Any"], ...["0.5", "0.7", "0.9"].map((each) => [each, percent(each)])];
const EXPORTS = [
  ["tracks.csv", "Tracks as CSV"],
  ["tracks.jsonl", "Tracks as JSON Lines"],
  ["detections.csv", "Detections as CSV"],
  ["detections.jsonl", "Detections as JSON Lines"],
  ["detections.mot", "Detections as MOTChallenge text"],
];

export function historyPage(_, parameters) {
  const named = new Set([...state.cameras.keys(), ...parameters.getAll("camera")]);
  const select = (name, choices) =>
    h("select", { name }, ui.options(choices, parameters.get(name)));
  const time = (name) =>
    h("input", { name, type: "datetime-local", step: 1, value: local(parameters.get(name)) });
  const ends = [ui.field("From", time("from")), ui.field("To", time("to"))];
  const filters = h(
    "form.filters",
    { onchange: load, onsubmit: (event) => event.preventDefault() },
    ui.field(
      "Camera",
      select("camera", [["", "All cameras"], ...[...named].map((id) => [id, id])]),
    ),
    ui.field(
      "Class",
      select("label", [["", "All classes"], ...LABELS.map((l) => [l, capital(l)])]),
    ),
    ui.field("Least score", select("score", SCORES)),
    ui.field("Period", select("period", PERIODS)),
    ends,
  );
  const chart = timeline((start, end) => {
    filters.elements.period.value = "custom";
    filters.elements.from.value = local(start);
    filters.elements.to.value = local(Math.ceil(Date.parse(end) / 1000) * 1000);
    load();
  });
  const list = pagedList("QueryTracks", "tracks", (tracks) => {
    // A removed camera still has its history.
    for (const { camera_id: id } of tracks) {
      if (!named.has(id)) filters.elements.camera.append(...ui.options([[id, id]]));
      named.add(id);
    }
    if (tracks.length) return h(".cards", tracks.map(card));
    return ui.empty("No tracks", "Nothing that was stored matches these filters.");
  });
  const links = h(".menu");

  function load() {
    const values = Object.fromEntries(new FormData(filters));
    const isCustom = values.period === "custom";
    for (const end of ends) end.hidden = !isCustom;
    for (const end of ["from", "to"]) values[end] = isCustom && values[end] && utc(values[end]);
    const given = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
    history.replaceState(null, "", `#/history${given.size ? "?" : ""}${given}`);
    const query = toQuery(values);
    chart.show(query);
    list.show({ ...query, newest_first: true, with_thumbnails: true, page_size: 48 });
    patch(
      links,
      EXPORTS.map(([file, text]) => exportLink(file, text, query)),
    );
  }

  load();
  const menu = h("details.export", { onclick: ({ target }) => target.href && (menu.open = false) });
  menu.append(h("summary.button", "Export"), links);
  return h(
    ".page",
    ui.heading("History", ui.button("Refresh", load), menu),
    h(".panel.stack", filters, chart.element),
    list.element,
  );
}

function toQuery({ camera, label, score, period, from, to }) {
  const now = Date.now();
  const [start, end] = Number(period) ? [utc(now - period * 3_600_000), utc(now)] : [from, to];
  return {
    filter: { camera_ids: camera ? [camera] : [], labels: label ? [label] : [], min_score: +score },
    time_range: { start: start || undefined, end: end || undefined },
  };
}

function exportLink(file, text, query) {
  if (file.endsWith(".mot") && !query.filter.camera_ids.length) {
    return h("span", text, h("small", "Choose one camera first"));
  }
  const href = `export/${file}?${new URLSearchParams({ query: JSON.stringify(query) })}`;
  return h("a", { href, download: true }, text);
}

function card(track) {
  return h(
    "button.card",
    { type: "button", "data-track": track.track_id, onclick: () => showTrack(track.track_id) },
    thumbnail(track),
    h(
      "span.lines",
      h("span.row", ui.labelTag(track.label), h("small", `score ${percent(track.score)}`)),
      ui.name("strong", track.camera_id),
      h("small", `${dateTime(track.first_time)} · ${between(track.first_time, track.last_time)}`),
    ),
  );
}

const utc = (time) => new Date(time).toJSON();

/** As a datetime-local input takes it. */
function local(time) {
  const date = new Date(time ?? NaN);
  return utc(date - date.getTimezoneOffset() * 60_000)?.slice(0, 19) ?? "";
}
