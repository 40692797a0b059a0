// Adds a camera or changes one. Its source is tried first, and its picture shown.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { capital, jpegUrl } from "../format.js";
import { numberInput, readNumbers } from "../numbers.js";
import { refresh } from "../state.js";
import * as ui from "../widgets.js";

const PROFILES = [
  ["", "Automatic"],
  ["boson", "FLIR Boson"],
  ["lepton", "FLIR Lepton"],
  ["infiray", "InfiRay"],
  ["plain", "Plain"],
];
const OPTIONS = ["profile", "raw", "frame_rate", "username", "password", "ca_file"];
const SOURCE_HINT =
  "A camera's URL, a V4L2 device, a recording under the media folder, or sim:1 to simulate one.";

/** Without `camera`, it is a new one. */
export function showCameraForm(camera) {
  const verb = camera ? "Save" : "Add";
  const isPushed = camera?.source === "";
  const [trial, submit] = [h(".trial"), h("button.primary")];
  // The source as it was last tried. One that has failed can still be added.
  let tried = null;

  const typedSource = () => {
    const values = Object.fromEntries(new FormData(form));
    return JSON.stringify({ ...values, camera_id: "" });
  };
  const showStep = () => {
    const isTried = isPushed || tried?.source === typedSource();
    if (!isTried) fill(trial);
    submit.textContent = isTried ? verb + (tried?.failure ? " anyway" : "") : "Test";
    return isTried;
  };

  async function proceed(values) {
    const request = await requestFor(camera, values);
    if (!showStep()) {
      const source = typedSource();
      fill(trial, h("p.hint", "Waiting for a picture…"));
      const answer = await call("TestCamera", { [camera ? "update" : "add"]: request }).catch(
        (failure) => ({ failure }),
      );
      tried = { source, failure: answer.failure };
      fill(trial, describeTrial(answer));
      showStep();
      return;
    }
    await call(camera ? "UpdateCamera" : "AddCamera", request);
    await refresh();
    dialog.close();
  }

  const form = ui.form(proceed, [fieldsFor(camera, isPushed), trial], submit);
  form.addEventListener("input", showStep);
  // A new name alone needs no test.
  if (camera) tried = { source: typedSource() };
  showStep();
  const dialog = ui.dialog(camera ? "Change the camera" : "Add a camera", form);
}

function fieldsFor(camera, isPushed) {
  const known = { realtime: true, ...camera, ...camera?.options };
  const input = (name, more) =>
    h("input", { name, value: known[name], autocomplete: "off", spellcheck: "false", ...more });
  const name = ui.field("Name", input("camera_id", { required: true, maxlength: 128 }));
  if (isPushed) return name;
  const rate = numberInput({ name: "frame_rate", value: known.frame_rate || "", placeholder: 25 });
  return [
    name,
    ui.field("Source", input("source", { required: true, placeholder: "rtsp://…" }), SOURCE_HINT),
    ui.checkbox("Play a recording at its own rate", { name: "realtime", checked: known.realtime }),
    ui.checkbox("Start it again at its end", { name: "loop", checked: known.loop }),
    h(
      "details",
      { open: Boolean(camera?.options) },
      h("summary", "Login and sensor"),
      h(
        ".fields",
        ui.field("Username", input("username")),
        ui.field("Password", input("password", { type: "password", autocomplete: "new-password" })),
        ui.field("Certificate authority", input("ca_file", { placeholder: "ca.pem" })),
        ui.field("Sensor", h("select", { name: "profile" }, ui.options(PROFILES, known.profile))),
        ui.field("Raw layout", input("raw", { placeholder: "640x512:gray16le" })),
        ui.field("Frames a second, if it has no times", rate),
        ui.field("Calibration file", input("calibration")),
      ),
      camera?.options?.password && h("small", "*** stands for what is stored, which stays."),
    ),
  ];
}

async function requestFor(camera, values) {
  const trimmed = (name) => (name === "password" ? values[name] : values[name].trim());
  const name = trimmed("camera_id");
  if (!name) throw new Error("the camera needs a name");
  const naming = camera ? { camera_id: camera.camera_id, new_camera_id: name } : { camera_id: name };
  if (!("source" in values)) return naming;
  const options = Object.fromEntries(OPTIONS.map((each) => [each, trimmed(each)]));
  [options.frame_rate = 0] = await readNumbers([[values.frame_rate, "fps", "“Frames a second”"]]);
  return {
    ...naming,
    ...(camera ? options : { options }),
    source: trimmed("source"),
    calibration: trimmed("calibration"),
    realtime: Boolean(values.realtime),
    loop: Boolean(values.loop),
  };
}

function describeTrial({ failure, picture, kind, fault }) {
  if (failure) return h("p.outcome.error", { role: "alert" }, capital(failure.message));
  const { width, height } = picture.result;
  return [
    h("img", { src: jpegUrl(picture.corrected), alt: "Its picture" }),
    h("p.hint", `${width} × ${height}, ${kind}`),
    fault && h("p.problem", `It would be blind: ${fault}.`),
  ];
}
