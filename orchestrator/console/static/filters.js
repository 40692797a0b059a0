// A form of filters with a period. They live in the address, so a view can be sent on, and Back
// undoes a change. The address has UTC, for a local time can mean two moments.

import { call } from "./api.js";
import { h } from "./dom.js";
import { dateTime } from "./format.js";
import { state } from "./state.js";
import { field, options } from "./widgets.js";

const HOUR_MS = 3_600_000;
const PERIODS = [
  ["", "All time"],
  ["1", "Last hour"],
  ["12", "Last 12 hours"],
  ["24", "Last 24 hours"],
  ["168", "Last 7 days"],
  ["custom", "From and to"],
];
const ENDS = { from: "From", to: "To" };

/**
 * `selects` are [name, label, choices]. `onChange` gets the values, with `camera_ids` and
 * `time_range` as the API takes them; or null while the period makes no sense.
 */
export function filters(page, parameters, selects, onChange) {
  const values = Object.fromEntries(parameters);
  const select = (name, choices) => h("select", { name }, options(choices, values[name]));
  const input = (name) =>
    h("input", { name, type: "datetime-local", step: 1, value: local(values[name]) });
  const ends = Object.entries(ENDS).map(([name, label]) => field(label, input(name)));
  const note = h("p.hint", { role: "status" });
  const period = h(".period", ends, note);
  const element = h(
    "form.filters",
    { onchange: change, onfocusout: check, onsubmit: (event) => event.preventDefault() },
    field("Camera", cameraSelect(values.camera)),
    selects.map(([name, label, choices]) => field(label, select(name, choices))),
    field("Period", select("period", PERIODS)),
    period,
  );

  function change({ target: { name, value } }) {
    const isEnd = name in ENDS;
    values[name] = isEnd && value ? moment(value, name === "to") : value;
    // Each digit of a time is a change, and must not be a step back of its own.
    remember(isEnd ? "replaceState" : "pushState");
  }

  function remember(how) {
    const isWanted = ([name, value]) => value && (values.period === "custom" || !(name in ENDS));
    const given = new URLSearchParams(Object.entries(values).filter(isWanted));
    history[how](null, "", `#/${page}${given.size ? "?" : ""}${given}`);
    load();
  }

  /** A browser reports no change while a time is half typed. */
  function check() {
    if (Boolean(fault()) !== note.classList.contains("error")) load();
  }

  function fault() {
    if (values.period !== "custom") return "";
    for (const [name, label] of Object.entries(ENDS)) {
      const isBad = element.elements[name].validity.badInput || (values[name] && !utc(values[name]));
      if (isBad) return `${label} is incomplete: give its date and its time, or clear it.`;
    }
    return Date.parse(values.from) >= Date.parse(values.to) ? "From must be before To." : "";
  }

  function load() {
    const { from, to } = values;
    period.hidden = values.period !== "custom";
    note.classList.toggle("error", Boolean(fault()));
    note.textContent =
      fault() ||
      (period.hidden
        ? ""
        : `From ${from ? dateTime(from) : "the beginning"} to ${to ? dateTime(to) : "the end"}`);
    const camera_ids = values.camera ? [values.camera] : [];
    onChange(fault() ? null : { ...values, camera_ids, time_range: timeRange(values) });
  }

  function zoom(start, end) {
    const from = utc(Math.floor(Date.parse(start) / 1000) * 1000);
    const to = utc(Math.ceil((Date.parse(end) + 1) / 1000) * 1000);
    Object.assign(values, { period: "custom", from, to });
    element.elements.period.value = "custom";
    for (const name of Object.keys(ENDS)) element.elements[name].value = local(values[name]);
    remember("pushState");
  }

  return { element, load, zoom };
}

/** With the cameras that have been removed, for they still have their history. */
function cameraSelect(chosen) {
  const known = new Set([...state.cameras.keys(), ...(chosen ? [chosen] : [])]);
  const choice = (id) => [id, state.cameras.has(id) ? id : `${id} (removed)`];
  const choices = [["", "All cameras"], ...[...known].map(choice)];
  const select = h("select", { name: "camera" }, options(choices, chosen));
  call("ListStoredCameras").then(
    ({ camera_ids }) =>
      select.append(...options(camera_ids.filter((id) => !known.has(id)).map(choice))),
    () => {}, // The list beside it says what is wrong.
  );
  return select;
}

function timeRange({ period, from, to }) {
  if (period === "custom") return { start: utc(from), end: utc(to) };
  const now = Date.now();
  return Number(period) ? { start: utc(now - period * HOUR_MS) } : {};
}

const utc = (time) => (time ? (new Date(time).toJSON() ?? undefined) : undefined);

/** As a datetime-local input takes it. */
function local(time) {
  const date = new Date(time ?? NaN);
  return utc(date - date.getTimezoneOffset() * 60_000)?.slice(0, 19) ?? "";
}

/** When clocks go back, a typed time comes twice. A period takes in both. */
function moment(typed, isEnd) {
  const first = new Date(typed);
  const later = [HOUR_MS, HOUR_MS / 2].map((ms) => first.getTime() + ms);
  return utc((isEnd && later.find((each) => local(each) === local(first))) || first) ?? typed;
}
