// Where a camera is and looks.

import { call } from "../api.js";
import { h, patch } from "../dom.js";
import { numberInput, readNumbers } from "../numbers.js";
import { ask } from "../questions.js";
import { refresh, state, track } from "../state.js";
import * as ui from "../widgets.js";
import { landmarkDialog } from "./landmarks.js";

const FIELDS = {
  heading: ["Heading (° from north)", { required: true }],
  tilt: ["Tilt (° up)", { placeholder: 0 }],
  roll: ["Roll (° clockwise)", { placeholder: 0 }],
  horizontal_fov: ["Horizontal view (°)", { required: true }],
  vertical_fov: ["Vertical view (°)", { placeholder: "Automatic" }],
  pointing_error: ["Pointing error (°)"],
  latitude: ["Latitude (°)"],
  longitude: ["Longitude (°)"],
  altitude: ["Altitude (m)"],
  clock_offset: ["Clock offset (s)", { placeholder: 0 }],
};

export function posePanel(viewer, drafts, signal) {
  const pose = () => state.cameras.get(viewer.id)?.setup?.pose;
  return ui.panel("Pose", state.admin ? editor(viewer, pose, drafts, signal) : summary(pose, signal));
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

function editor(viewer, pose, drafts, signal) {
  const camera_id = viewer.id;
  let edits = 0; // Since the fields were filled...
  let loaded; // ...from this pose.

  /** `sent` is the count of edits that it holds. */
  async function send(newPose, sent) {
    // A moving mount's pose has always changed meanwhile.
    const before = loaded?.time ? undefined : { pose: loaded };
    try {
      loaded = (await call("SetPose", { camera_id, pose: newPose, before })).camera.setup.pose;
    } catch (error) {
      if (error.status === 409) error.message += ". Press Discard to see their version";
      throw error;
    }
    await refresh();
    if (edits === sent) load();
  }

  async function save() {
    const [names, sent] = [Object.keys(FIELDS), edits];
    const typed = names.map((name) => [form.elements[name].value, name, `“${FIELDS[name][0]}”`]);
    const missing = typed.find(([text, name]) => FIELDS[name][1]?.required && !text.trim());
    if (missing) throw new Error(`The pose needs its ${missing[2]}`);
    const numbers = await readNumbers(typed);
    const values = Object.fromEntries(names.map((name, index) => [name, numbers[index]]));
    await send({ ...values, lens: loaded?.lens }, sent);
    return true;
  }

  async function submit({ forget }) {
    if (!forget) return drafts.save();
    const text = h("p", "Targets get no bearing without it, and rules ignore their angles.");
    if (!(await ask("Remove the pose?", text, "Remove"))) return "";
    await send(null, edits);
    return "Removed";
  }

  function load() {
    [edits, loaded] = [0, pose()];
    [forget.hidden, discard.hidden] = [!loaded, true];
    for (const input of form.querySelectorAll("input")) {
      const value = String(loaded?.[input.name] ?? "");
      if (input.value !== value) input.value = value;
    }
  }

  function align() {
    const text = "Landmarks start from the saved pose, which needs the camera's own place.";
    if (edits || loaded?.latitude === undefined) ui.dialog("Save its pose first", h("p", text));
    else landmarkDialog(viewer, takeFit);
  }

  function takeFit({ pose: found, residual }) {
    for (const input of form.querySelectorAll("input")) input.value = found[input.name] ?? "";
    form.dispatchEvent(new Event("input"));
    const outcome = `The landmarks agree to ${residual}°. Press “Save pose” to keep this one`;
    form.querySelector(".outcome").textContent = outcome;
  }

  const fields = Object.entries(FIELDS).map(([name, [title, attributes]]) =>
    ui.field(title, numberInput({ name, ...attributes })),
  );
  const forget = h("button", { name: "forget", value: "yes", formnovalidate: true }, "Remove pose");
  const discard = ui.button("Discard", load, { "aria-label": "Discard the pose's changes" });
  const form = ui.form(
    submit,
    [h("p.hint", "With a pose, each target has a bearing."), h(".fields", fields)],
    [h("button.primary", "Save pose"), ui.button("Align by landmarks", align), discard, forget],
  );
  form.addEventListener("input", () => {
    [edits, discard.hidden] = [edits + 1, false];
    drafts.touch();
  });
  track(() => edits || load(), signal);
  drafts.add({ isEdited: () => edits > 0, save });
  return form;
}
