// The verdicts, the things that they quiet, and the classifiers that were learnt from them.

import { call } from "../api.js";
import { h, patch } from "../dom.js";
import { capital, dateTime, plural } from "../format.js";
import { pagedList } from "../paging.js";
import { saveButton } from "../saving.js";
import { on, state } from "../state.js";
import * as ui from "../widgets.js";
import { orSaySo, reviewer } from "./review.js";

const POLL_MS = 1500;
const BADGES = { running: "starting", learnt: "finished", refused: "blind", failed: "down" };

export function learningPage(signal) {
  const [summary, runs] = [h(".actions"), h("")];
  const undo = async ({ track }) => {
    await call("JudgeTrack", { track_id: track.track_id, verdict: "", reviewer: reviewer() });
    await refresh();
  };
  const list = (nothing) =>
    pagedList("QueryVerdicts", "verdicts", (verdicts) =>
      verdicts.length ? verdictTable(verdicts, undo) : h("p.none", nothing),
    );
  const [quieted, all] = [list("Nothing is quieted."), list("There are none yet.")];
  const change = (method, request) => orSaySo(call(method, request).then(showLearning));
  let timer;

  async function showLearning() {
    clearTimeout(timer);
    try {
      const learning = await call("GetLearning");
      patch(summary, summaryOf(learning, change));
      patch(runs, learning.runs.length > 0 && runTable(learning, change));
    } catch (error) {
      patch(summary, h("p.outcome.error", capital(error.message)));
    }
    clearTimeout(timer);
    if (!signal.aborted) timer = setTimeout(showLearning, POLL_MS);
  }

  const refresh = () => Promise.all([quieted.refresh(), all.refresh(), showLearning()]);
  on("alert", ({ event }) => event === "reviewed" && refresh(), signal);
  quieted.show({ quieted: true, page_size: 50 });
  all.show({ page_size: 20 });
  showLearning();
  const section = (title, ...parts) =>
    h("section.panel.flush", { "aria-label": title }, h("h2", title), parts);
  return h(
    ".page.alerts",
    ui.heading("Verdicts", saveButton("Save labelled clips", ui.exportHref("labels.zip", {}))),
    section("Learning", summary, runs),
    section("Quieted clutter", quieted.element),
    section("All verdicts", all.element),
  );
}

function summaryOf({ runs, in_use, verdicts }, change) {
  const total = Object.values(verdicts).reduce((a, b) => a + b, 0);
  const disabled = !total || runs[0]?.state === "running";
  const learn = () => change("Learn", { reviewer: reviewer() });
  const goBack = () => change("UseClassifier", { version: 0 });
  return [
    h("span", `The cameras use ${in_use ? `version ${in_use}` : "the model's own classifier"}.`),
    state.admin && [
      ui.button(`Learn from ${plural(total, "verdict")}`, learn, { class: "primary", disabled }),
      in_use > 0 && ui.button("Go back to the model's own", goBack),
    ],
  ];
}

function comparison(scores) {
  if (!scores) return "–";
  const { before, after } = scores;
  const line = (name, key) =>
    h("span.reason", `${name}: ${before[`${key}_alerted`]} → ${after[`${key}_alerted`]} of ${before[key]}`);
  return [line("Drones", "drones"), line("Others", "others")];
}

function runTable({ runs, in_use }, change) {
  const use = (version) => ui.button("Use", () => change("UseClassifier", { version }));
  const columns = {
    Version: ({ version }) => version,
    Outcome: (run) => [
      run.version === in_use ? ui.badge("live", "In use") : ui.badge(BADGES[run.state], capital(run.state)),
      h("small.reason", capital(run.reason)),
    ],
    Started: ({ start_time }) => dateTime(start_time),
    "Alerts on held-out verdicts": ({ held_out }) => comparison(held_out),
    "Alerts on built-in tracks": ({ built_in }) => comparison(built_in),
    "": ({ version, state: outcome }) =>
      state.admin && outcome === "learnt" && version !== in_use && use(version),
  };
  return ui.table(columns, runs, ({ version }) => ({ "data-key": version }));
}

function verdictTable(verdicts, undo) {
  const columns = {
    Verdict: ({ track, verdict }) =>
      h("a.row", { href: ui.trackHref(track.track_id) }, ui.thumbnail(track.thumbnail), capital(verdict)),
    Camera: ({ track }) => ui.cameraLink(track.camera_id),
    Given: ({ time }) => dateTime(time),
    By: ({ reviewer: name }) => name || "–",
    "": (verdict) => state.guard && ui.button("Undo", () => orSaySo(undo(verdict))),
  };
  return ui.table(columns, verdicts, ({ track }) => ({ "data-key": track.track_id }));
}
