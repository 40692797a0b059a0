// One camera in detail.

import { h, patch } from "../dom.js";
import { count, direction, duration, percent, rate } from "../format.js";
import { Previews } from "../previews.js";
import { state, track } from "../state.js";
import { Viewer } from "../viewer.js";
import * as ui from "../widgets.js";
import { Drafts } from "./drafts.js";
import { posePanel } from "./pose.js";
import { reviewPanel } from "./review.js";
import { zonesPanel } from "./zones.js";

const TARGET_COLUMNS = {
  Target: ({ number, detection }) => [`${number} `, ui.labelTag(detection.label)],
  Confidence: ({ detection }) => percent(detection.label_confidence),
  Score: ({ detection }) => percent(detection.score),
  Direction: ({ detection: { bearing } }) =>
    bearing ? `${direction(bearing)} ±${bearing.azimuth_error.toFixed(1)}°` : "Needs a pose",
  Zones: ({ detection }) => detection.zones.join(", ") || "–",
};

export function cameraPage(signal, parameters) {
  const id = parameters.get("id");
  if (!state.cameras.has(id)) {
    // It may yet appear: the service may be starting, or the camera just being added.
    const page = h("");
    const waiting = new AbortController();
    track(
      () => {
        if (state.cameras.has(id)) {
          waiting.abort();
          page.replaceWith(cameraPage(signal, parameters));
        } else patch(page, missing(id));
      },
      AbortSignal.any([signal, waiting.signal]),
    );
    return page;
  }

  const [status, figures, targets, scale] = [
    h("span"),
    h(".figures.current"),
    h(""),
    h("span.scale"),
  ];
  const [raw, bias, size] = [h("canvas"), h("canvas"), h("span.scale")];
  const viewer = new Viewer(id, ({ preview, condition }) => {
    pictures.dataset.state = condition;
    pictures.style.setProperty("--aspect", viewer.aspect);
    patch(status, ui.badge(condition));
    patch(targets, targetList(viewer));
    if (!preview) return;
    patch(size, `${preview.result.width} × ${preview.result.height}`);
    copy(preview.raw, raw);
    copy(preview.bias, bias);
    const [low, high] = [preview.bias_low, preview.bias_high].map((each) => each?.toFixed(1));
    patch(scale, preview.bias ? [low, h("i"), `${high} counts`] : "None is estimated");
  });
  const drafts = new Drafts(signal);
  const zones = zonesPanel(viewer, drafts, signal);
  const pictures = h(
    ".pictures",
    h("figure.corrected", h("figcaption", "Corrected", zones.tools), viewer.element),
    h("figure.raw", h("figcaption", "Raw", size), raw),
    h("figure.bias", h("figcaption", "Bias field", scale), bias),
    figures,
  );
  new Previews(signal, true).add(pictures, viewer);
  track(() => {
    viewer.update();
    patch(figures, state.cameras.has(id) && frameCounts(state.cameras.get(id)));
  }, signal);

  const history = h(
    "a.button",
    { href: `#/history?${new URLSearchParams({ camera: id })}` },
    "History",
  );
  return h(
    ".page.wide",
    ui.heading([ui.name("span", id), status], history),
    pictures,
    h(
      ".columns",
      h(".stack", reviewPanel(id, signal), zones.element),
      h(
        ".stack",
        posePanel(viewer, drafts, signal),
        h("section.panel.flush", h("h2", "Targets"), targets),
      ),
    ),
  );
}

function missing(id) {
  if (!state.status) return ui.empty("Waiting for the service", "The camera will show here.");
  const back = h("a.button", { href: "#/" }, "Back to the wall");
  return ui.empty("No such camera", `No camera is named “${id ?? ""}”.`, back);
}

function copy(picture, canvas) {
  canvas.width = picture?.width ?? 1;
  canvas.height = picture?.height ?? 1;
  if (picture) canvas.getContext("2d").drawImage(picture, 0, 0);
}

function frameCounts(camera) {
  const isRunning = ["live", "blind"].includes(camera.state);
  const { frames_dropped: dropped, frames_in: all } = camera;
  return ui.facts([
    ["Frame rate", isRunning ? rate(camera) : "–"],
    ["Latency", isRunning ? duration(camera.latency_seconds) : "–"],
    ["Frames searched", count(camera.frames_done)],
    ["Dropped", dropped ? `${count(dropped)} (${percent(dropped / all)})` : 0],
  ]);
}

function targetList(viewer) {
  const { condition, targets } = viewer;
  if (condition !== "live") return h("p.none", "Unknown while the picture is not live.");
  const doubt = viewer.doubt();
  if (!targets.size) return h("p.none", doubt ? `None, but ${doubt}.` : "The sky is clear.");
  return ui.table(
    TARGET_COLUMNS,
    [...targets.values()].sort((a, b) => a.number - b.number),
  );
}
