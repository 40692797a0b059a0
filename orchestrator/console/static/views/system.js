// The nodes and workers, their load, and what is wrong.

import { causeName, describeLost, exactPercent, lostSeconds } from "../coverage.js";
import { h, patch } from "../dom.js";
import { capital, count, dateTime, duration, percent } from "../format.js";
import { state, track } from "../state.js";
import * as ui from "../widgets.js";

const STAGES = ["decode", "nuc", "detect", "track", "total"];
const NODE_STATES = { ready: "live", starting: "starting", parked: "finished" };
const LISTED_CAMERAS = 8;

const sum = (items, key) => items.reduce((total, each) => total + (key ? each[key] : each), 0);
const stageName = ({ stage }) => (stage === "nuc" ? "NUC" : capital(stage));
const byStage = (items) =>
  items.toSorted((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage));
const meter = (share, text) => h("span.meter", h("i", { "--share": Math.min(share, 1) }), text);
const section = (title, body) => h("section.panel.flush", h("h2", title), body);

export function systemPage(signal) {
  const body = h(".stack.current");
  const waiting = ui.empty("Waiting for the service", "Its nodes and workers will show here.");
  track(() => patch(body, state.status ? sections(state.status) : waiting.cloneNode(true)), signal);
  return h(".page", ui.heading("System"), body);
}

function sections({ cameras, workers, nodes, problems, latencies, coverage }) {
  const lost = sum(coverage.map((each) => lostSeconds(each.seconds)));
  const live = cameras.filter((camera) => camera.state === "live");
  const timed = byStage(latencies).filter((each) => sum(each.counts));
  return [
    h(
      "",
      problems.map((problem) => h("p.problem", capital(problem))),
    ),
    ui.facts([
      ["Problems", state.outage ? "Unknown" : problems.length || "None"],
      ["Cameras live", `${live.length} of ${cameras.length}`],
      ["Frames a second", count(Math.round(sum(live, "frame_rate")))],
      ["Frames dropped", count(sum(cameras, "frames_dropped"))],
      ["Not watched, in 24 hours", lost ? duration(lost) : "0 s"],
      ["Workers' cores", `${sum(workers, "load").toFixed(1)} of ${sum(nodes, "cpus")}`],
    ]),
    coverage.length > 0 && section("Coverage", coverageTable(coverage)),
    section("Nodes", nodeTable(nodes, workers)),
    section("Workers", workerTable(byStage(workers))),
    timed.length > 0 && section("Time in each stage, since the start", latencyTable(timed)),
  ];
}

function coverageTable(coverage) {
  const columns = {
    Camera: ({ now }) => ui.cameraLink(now.camera_id),
    Now: ({ now }) => ui.badge(now.cause === "watched" ? "live" : "blind", causeName(now.cause)),
    Since: ({ now }) => dateTime(now.start_time),
    "Watched in 24 hours": ({ watched_share: share }) => meter(share, exactPercent(share)),
    "Not watched": ({ seconds }) => describeLost(seconds) || "–",
  };
  const worstFirst = coverage.toSorted((a, b) => a.watched_share - b.watched_share);
  return ui.table(columns, worstFirst);
}

function nodeTable(nodes, workers) {
  const on = (node) => workers.filter((worker) => worker.node === node.name);
  const columns = {
    Node: (node) => h("strong", node.name),
    State: (node) => ui.badge(NODE_STATES[node.state], capital(node.state)),
    Load: (node) => {
      const load = sum(on(node), "load");
      return meter(load / (node.cpus || 1), `${load.toFixed(1)} of ${node.cpus} cores`);
    },
    GPUs: (node) => node.gpus,
    Workers: (node) => on(node).length,
  };
  return ui.table(columns, nodes);
}

function workerTable(workers) {
  const columns = {
    Stage: (worker) => h("strong", stageName(worker)),
    Node: (worker) => worker.node,
    PID: (worker) => worker.pid,
    Device: (worker) => worker.device,
    Load: (worker) => meter(worker.load, `${percent(worker.load)} of a core`),
    Waiting: ({ backlog, queue_seconds }) =>
      backlog ? `${backlog} for ${duration(queue_seconds)}` : 0,
    Cameras: ({ cameras }) =>
      cameras.length > LISTED_CAMERAS ? cameras.length : cameras.join(", ") || "–",
  };
  return ui.table(columns, workers);
}

function latencyTable(latencies) {
  const within =
    (share) =>
    ({ bounds, counts }) => {
      let left = share * sum(counts);
      const bound = bounds.find((_, index) => (left -= counts[index]) <= 0);
      return bound === undefined ? `over ${duration(bounds.at(-1))}` : duration(bound);
    };
  const columns = {
    Stage: (each) => h("strong", stageName(each)),
    Mean: (each) => duration(each.total_seconds / sum(each.counts)),
    "Half within": within(0.5),
    "99% within": within(0.99),
  };
  return ui.table(columns, latencies);
}
