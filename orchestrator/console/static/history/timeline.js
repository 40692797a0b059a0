// How many tracks there were when, by class, and how much was watched then.

import { call } from "../api.js";
import { describeLost, exactPercent, watchedShare } from "../coverage.js";
import { fill, h } from "../dom.js";
import { LABELS, capital, count, dateTime, plural } from "../format.js";
import { labelTag } from "../widgets.js";

const total = (span) => Object.values(span.present).reduce((a, b) => a + b, 0);

/** `onChoose` gets the start and the end of a bar that is clicked. */
export function timeline(onChoose) {
  const element = h(".timeline");
  let turn = 0;

  async function show(query) {
    const own = ++turn;
    const asked = { ...query, spans: innerWidth < 700 ? 24 : 72, whole_coverage: true };
    const content = await call("GetTimeline", asked).then(
      ({ spans, tracks }) => spans.length > 0 && chart(spans, tracks, onChoose),
      (error) => h("p.outcome.error", `No timeline. ${capital(error.message)}`),
    );
    if (own === turn) fill(element, content);
  }

  return { element, show };
}

function chart(spans, totals, onChoose) {
  const highest = Math.max(...spans.map(total));
  const bar = (span) => {
    const { start, end } = span.time_range;
    const title = `${plural(total(span), "track")} from ${dateTime(start)}`;
    return h(
      "button",
      { title, "aria-label": title, disabled: !total(span), onclick: () => onChoose(start, end) },
      LABELS.filter((label) => span.present[label]).map((label) =>
        h("i", { "data-label": label, "--share": span.present[label] / highest }),
      ),
    );
  };
  const legend = LABELS.map(
    (label) => totals[label] > 0 && h("span", labelTag(label), ` ${count(totals[label])}`),
  );
  const tallest = highest ? `The tallest bar is ${plural(highest, "track")}` : "No tracks";
  const ends = [spans[0].time_range.start, spans.at(-1).time_range.end];
  return [
    h(".legend", legend, h("small", tallest)),
    h(".bars", spans.map(bar)),
    h(".coverage", spans.map(coverageCell)),
    h(
      ".axis",
      h("small", dateTime(ends[0])),
      h("small.key", "Band: green was watched, amber was not, grey had no live camera"),
      h("small", dateTime(ends[1])),
    ),
  ];
}

function coverageCell({ coverage, time_range: { start } }) {
  const share = watchedShare(coverage);
  if (Number.isNaN(share)) return h("i", { title: `No live camera from ${dateTime(start)}` });
  const lost = describeLost(coverage);
  const title = `${exactPercent(share)} watched from ${dateTime(start)}${lost && `. ${lost}`}`;
  // However short a gap is, it shows.
  const shown = lost ? Math.min(share, 0.75) : 1;
  return h("i", { title, "data-watched": lost ? "partly" : "wholly", "--share": shown });
}
