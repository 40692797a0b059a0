// The stored tracks.

import { h, patch } from "../dom.js";
import { filters } from "../filters.js";
import { LABELS, between, capital, dateTime, percent } from "../format.js";
import { pagedList } from "../paging.js";
import * as ui from "../widgets.js";
import { timeline } from "./timeline.js";
import { classOf } from "./track.js";

const SELECTS = [
  ["label", "Class", [["", "All classes"], ...LABELS.map((each) => [each, capital(each)])]],
  [
    "score",
    "Least chance that it flies",
    [["", "Any"], ...["0.5", "0.7", "0.9"].map((each) => [each, percent(each)])],
  ],
];
// Paths are every detection of the tracks that are listed.
const EXPORTS = [
  ["tracks.csv", "Tracks as CSV"],
  ["tracks.jsonl", "Tracks as JSON Lines"],
  ["paths.csv", "Detections as CSV"],
  ["paths.jsonl", "Detections as JSON Lines"],
  ["paths.mot", "Detections as MOTChallenge text"],
];

export function historyPage(_, parameters) {
  const form = filters("history", parameters, SELECTS, show);
  const chart = timeline(form.zoom);
  const list = pagedList("QueryTracks", "tracks", (tracks) =>
    tracks.length
      ? h(".cards", tracks.map(card))
      : ui.empty("No tracks", "Nothing that was stored matches these filters."),
  );
  const links = h(".menu");
  const menu = h("details.export", { onclick: ({ target }) => target.href && (menu.open = false) });
  menu.append(h("summary.button", "Export"), links);

  function show(values) {
    for (const each of [chart.element, list.element, menu]) each.hidden = !values;
    if (!values) return;
    const { camera_ids, label, score, time_range } = values;
    const filter = { camera_ids, labels: label ? [label] : [], min_score: Number(score ?? 0) };
    const query = { filter, time_range };
    chart.show(query);
    list.show({ ...query, newest_first: true, with_thumbnails: true, page_size: 48 });
    patch(
      links,
      EXPORTS.map(([file, text]) => exportLink(file, text, query)),
    );
  }

  form.load();
  return h(
    ".page",
    ui.heading("History", ui.button("Refresh", form.load), menu),
    h(".panel.stack", form.element, chart.element),
    list.element,
  );
}

function exportLink(file, text, query) {
  if (file.endsWith(".mot") && !query.filter.camera_ids.length) {
    return h("span", text, h("small", "Choose one camera first"));
  }
  return h("a", { href: ui.exportHref(file, query), download: true }, text);
}

function card(track) {
  return h(
    "a.card.button",
    { href: ui.trackHref(track.track_id), "data-track": track.track_id },
    ui.thumbnail(track.thumbnail),
    h(
      "span.lines",
      classOf(track),
      ui.name("strong", track.camera_id),
      h("small", `${dateTime(track.first_time)} · ${between(track.first_time, track.last_time)}`),
    ),
  );
}
