// Where a camera is and looks.

import { call } from "../api.js";
import { h, patch } from "../dom.js";
import { refresh, state, track } from "../state.js";
import * as ui from "../widgets.js";

const FIELDS = {
  heading: ["Heading (° from north)", { required: true }],
  tilt: ["Tilt (° up)", { min: -90, max: 90, placeholder: 0 }],
  roll: ["Roll (° clockwise)", { placeholder: 0 }],
  horizontal_fov: ["Horizontal view (°)", { required: true, min: 0, max: 180 }],
  vertical_fov: ["Vertical view (°)", { min: 0, max: 180, placeholder: "Automatic" }],
  pointing_error: ["Pointing error (°)", { min: 0 }],
  latitude: ["Latitude (°)", { min: -90, max: 90 }],
  longitude: ["Longitude (°)", { min: -180, max: 180 }],
  altitude: ["Altitude (m)", {}],
};

export function posePanel(id, signal) {
  const pose = () => state.cameras.get(id)?.setup?.pose;
  return ui.panel("Pose", state.admin ? editor(id, pose, signal) : summary(pose, signal));
}

function summary(pose, signal) {
  const element = h("");
  track(() => {
    const known = Object.entries(FIELDS).filter(([name]) => pose()?.[name] !== undefined);
    const pairs = known.map(([name, [title]]) => [title, Number(pose()[name].toFixed(6))]);
    patch(element, pose() ? ui.facts(pairs) : h("p.hint", "None, so targets have no bearing."));
  }, signal);
  return element;
}

function editor(camera_id, pose, signal) {
  let isEdited = false;
  async function save({ forget, ...values }) {
    const given = Object.entries(values).filter(([, value]) => value !== "");
    const numbers = Object.fromEntries(given.map(([name, value]) => [name, Number(value)]));
    await call("SetPose", { camera_id, pose: forget ? null : numbers });
    isEdited = false;
    await refresh();
    return forget ? "Removed" : "Saved";
  }
  const fields = Object.entries(FIELDS).map(([name, [title, limits]]) =>
    ui.field(title, h("input", { name, type: "number", step: "any", ...limits })),
  );
  const forget = h("button", { name: "forget", value: "yes", formnovalidate: true }, "Remove pose");
  const form = ui.form(
    save,
    [h("p.hint", "With a pose, each target has a bearing."), h(".fields", fields)],
    [h("button.primary", "Save pose"), forget],
  );
  form.addEventListener("input", () => (isEdited = true));
  track(() => {
    forget.hidden = !pose();
    if (isEdited) return;
    for (const input of form.querySelectorAll("input")) {
      const value = String(pose()?.[input.name] ?? "");
      if (input.value !== value) input.value = value;
    }
  }, signal);
  return form;
}
