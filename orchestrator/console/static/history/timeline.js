// How many tracks began when, by class.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { LABELS, capital, count, dateTime, plural } from "../format.js";
import { labelTag } from "../widgets.js";

const total = (span) => Object.values(span.tracks).reduce((a, b) => a + b, 0);

/** `onChoose` gets the start and the end of a bar that is clicked. */
export function timeline(onChoose) {
  const element = h(".timeline");
  let turn = 0;

  async function show(query) {
    const own = ++turn;
    const content = await call("GetTimeline", { ...query, spans: innerWidth < 700 ? 24 : 72 }).then(
      ({ spans }) => spans.some(total) && chart(spans, onChoose),
      (error) => h("p.outcome.error", `No timeline. ${capital(error.message)}`),
    );
    if (own === turn) fill(element, content);
  }

  return { element, show };
}

function chart(spans, onChoose) {
  const highest = Math.max(...spans.map(total));
  const bar = (span) => {
    const { start, end } = span.time_range;
    const title = `${plural(total(span), "track")} from ${dateTime(start)}`;
    return h(
      "button",
      { title, "aria-label": title, disabled: !total(span), onclick: () => onChoose(start, end) },
      LABELS.filter((label) => span.tracks[label]).map((label) =>
        h("i", { "data-label": label, "--share": span.tracks[label] / highest }),
      ),
    );
  };
  const legend = LABELS.map((label) => {
    const tracks = spans.reduce((sum, span) => sum + (span.tracks[label] ?? 0), 0);
    return tracks > 0 && h("span", labelTag(label), ` ${count(tracks)}`);
  });
  const ends = [spans[0].time_range.start, spans.at(-1).time_range.end];
  return [
    h(".legend", legend, h("small", `The tallest bar is ${plural(highest, "new track")}`)),
    h(".bars", spans.map(bar)),
    h(
      ".axis",
      ends.map((time) => h("small", dateTime(time))),
    ),
  ];
}
