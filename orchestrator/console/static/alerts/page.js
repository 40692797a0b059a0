// One alert: its video, its facts, and its review.

import { call } from "../api.js";
import { causeName } from "../coverage.js";
import { fill, h, patch } from "../dom.js";
import { between, capital, clock, dateTime, direction, position, shortId } from "../format.js";
import { classOf } from "../history/track.js";
import { saveButton } from "../saving.js";
import { on, state } from "../state.js";
import * as ui from "../widgets.js";
import { player } from "./player.js";
import * as reviewing from "./review.js";

const { alertTitle, orSaySo, review, reviewText } = reviewing;
// While its video is being recorded.
const POLL_MS = 2000;

export function alertPage(signal, parameters) {
  const alert_id = parameters.get("id") ?? "";
  const page = h(".page", h("p.empty", "Loading…"));
  const start = () =>
    call("GetAlert", { alert_id }).then(
      (stored) => signal.aborted || fill(page, content(stored, signal)),
      (error) => fill(page, ui.failed(error, start)),
    );
  start();
  return page;
}

function content(first, signal) {
  const { alert_id } = first.alert;
  const [facts, notes, decisions] = [h(""), h(".stack"), h(".stack")];
  const video = videoPanel(alert_id, signal);
  const note = state.guard && noteForm(first.alert);
  let [stored, turn, timer] = [first, 0, undefined];

  function render() {
    patch(facts, ui.facts(factsOf(stored)));
    patch(notes, gapsOf(stored));
    patch(decisions, reviewOf(stored));
    note?.update?.(stored.alert);
    if (stored.clip) video.update(stored.clip);
    clearTimeout(timer);
    if (stored.clip?.is_recording) timer = setTimeout(refresh, POLL_MS);
  }

  async function refresh() {
    const own = ++turn;
    if (signal.aborted) return;
    const answer = await call("GetAlert", { alert_id }).catch(() => stored); // The strip says so.
    if (own !== turn) return;
    stored = answer;
    render();
  }

  on("alert", ({ alert }) => alert.alert_id === alert_id && refresh(), signal);
  on("resumed", refresh, signal);
  reviewing.onKeys(({ key }) => {
    const changes = state.guard && reviewing.changesFor(key, stored.alert);
    return changes && orSaySo(review(alert_id, changes));
  }, signal);
  render();
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const evidence = saveButton("Save evidence", ui.exportHref("evidence.zip", { alert_id, time_zone }));
  return [
    ui.heading(`${alertTitle(first.alert)} alert ${shortId(alert_id)}`, evidence),
    h(
      ".columns.alert",
      h(".stack", first.clip && video.element, h(".panel", facts, notes)),
      ui.panel("Review", decisions, note?.element),
    ),
  ];
}

/** A clip that is still growing is loaded once, and again when it is asked for or complete. */
function videoPanel(alert_id, signal) {
  const [stage, parts] = [h(""), h(".actions")];
  let [clip, playing, part, loaded] = [undefined, undefined, 0, ""];

  async function play(number) {
    playing?.abort();
    playing = new AbortController();
    const own = playing;
    signal.addEventListener("abort", () => own.abort());
    [part, loaded] = [number, clip.parts[number].end];
    showParts();
    try {
      const stored = await call("GetAlert", { alert_id, part });
      const next = () => number + 1 < clip.parts.length && play(number + 1);
      if (!own.signal.aborted) fill(stage, player(stored, number, own.signal, next));
    } catch (error) {
      fill(stage, ui.failed(error, () => play(number)));
    }
  }

  function showParts() {
    const choose = ({ start }, number) =>
      ui.button(clock(start), () => play(number), { "aria-pressed": String(number === part) });
    const hasGrown = clip.parts[part] && clip.parts[part].end !== loaded;
    patch(
      parts,
      clip.parts.length > 1 && clip.parts.map(choose),
      hasGrown && ui.button("Load newer video", () => play(part), { class: "quiet" }),
    );
  }

  function update(newer) {
    const isNowWhole = clip?.is_recording && !newer.is_recording;
    clip = newer;
    if (!clip.size_bytes || !clip.parts[part]) {
      const text = clip.is_recording ? "Its video is on its way…" : "No video is stored.";
      if (!playing) fill(stage, h("p.empty", text));
    } else if (!playing || (isNowWhole && clip.parts[part].end !== loaded)) play(part);
    else showParts();
  }

  return { element: h(".panel.video", stage, parts), update };
}

function factsOf({ alert, track, path, fixes, related }) {
  const { detection, camera_id, start_time, end_time } = alert;
  const trackLink = (id) => h("a", { href: ui.trackHref(id) }, shortId(id));
  const fix = fixes.at(-1) ?? alert.fix;
  const alertLink = (each) => [h("a", { href: ui.alertHref(each.alert_id) }, each.camera_id), " "];
  return [
    !detection && ["What", alert.summary],
    detection && ["Class", classOf(detection)],
    camera_id && ["Camera", ui.cameraLink(camera_id)],
    [alert.replay ? "Replayed" : "Raised", dateTime(start_time)],
    ["Lasted", end_time ? between(start_time, end_time) : "Ongoing"],
    detection?.bearing && ["Direction", direction(detection.bearing)],
    fix && [`Place at ${clock(fix.time)}`, position(fix)],
    related.length && ["Same incident", related.map(alertLink)],
    alert.rule && ["Rule", alert.rule],
    detection?.zones.length && ["Zones", detection.zones.join(", ")],
    track && ["Track", trackLink(track.track_id)],
    path[0]?.model && ["Model", path[0].model],
  ].filter(Boolean);
}

function gapsOf({ clip, gaps }) {
  const during = (start, end) => (end ? `for ${between(start, end)} from` : "since");
  const lines = [
    clip?.is_recording && "The video is still being recorded.",
    ...(clip?.missing ?? []).map(({ start, end }) => `No video ${during(start, end)} ${clock(start)}.`),
    ...gaps.map(
      ({ start_time: start, end_time: end, cause }) =>
        `Not watched ${during(start, end)} ${clock(start)}: ${causeName(cause).toLowerCase()}.`,
    ),
  ];
  return lines.filter(Boolean).map((line) => h("p.hint", line));
}

function reviewOf({ alert, reviews }) {
  const { alert_id, detection, review: now } = alert;
  const toggle = (name, texts) =>
    ui.button(texts[now?.[name] ? 1 : 0], () => orSaySo(review(alert_id, { [name]: !now?.[name] })), {
      "data-action": `${name}-${Boolean(now?.[name])}`,
    });
  const acknowledge = () => orSaySo(review(alert_id));
  const entry = (each) =>
    h("li", h("small", dateTime(each.time)), h("span.reason", reviewText({ review: each })));
  const controls = [
    h(
      ".actions",
      !now && ui.button("Acknowledge", acknowledge, { class: "primary" }),
      detection && toggle("muted", ["Mute this track", "Unmute"]),
      toggle("locked", ["Lock against deletion", "Unlock"]),
    ),
    detection && reviewing.verdictButtons(now?.verdict, (verdict) => review(alert_id, { verdict })),
    detection && h("p.hint", "Clutter is not reported again, unless it looks or moves otherwise."),
  ];
  return [
    h("strong", { role: "status" }, capital(reviewText(alert))),
    state.guard ? controls : now?.note && h("p.note", now.note),
    h("ol.log", [...reviews].reverse().map(entry)),
  ];
}

/** A colleague's note replaces this one's text only while nobody has typed here. */
function noteForm({ alert_id }) {
  const text = h("textarea", { name: "note", rows: 3, maxlength: 2000 });
  const name = h("input", { value: reviewing.reviewer(), maxlength: 100, autocomplete: "name" });
  name.oninput = () => (localStorage.reviewer = name.value);
  let known = "";
  const save = async ({ note }) => {
    await review(alert_id, { note });
    return "Saved";
  };
  const fields = [ui.field("Note", text), !state.name && ui.field("Your name", name)];
  return {
    element: ui.form(save, fields, h("button", "Save note")),
    update({ review: now }) {
      if (text.value === known) text.value = now?.note ?? "";
      known = now?.note ?? "";
    },
  };
}
