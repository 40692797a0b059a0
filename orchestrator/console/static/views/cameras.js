// The list of cameras, and adding and removing them.

import { call } from "../api.js";
import { h, patch } from "../dom.js";
import { capital, count, duration, rate } from "../format.js";
import { refresh, state, track } from "../state.js";
import * as ui from "../widgets.js";

const PROFILES = [
  ["", "Automatic"],
  ["boson", "FLIR Boson"],
  ["lepton", "FLIR Lepton"],
  ["infiray", "InfiRay"],
  ["plain", "Plain"],
];

const addButton = () => state.admin && ui.button("Add camera", askToAdd, { class: "primary" });

export function noCameras() {
  if (!state.status) return ui.empty("Waiting for the service", "Its cameras will show here.");
  const text = state.admin
    ? "Add a network camera, a recording, or a simulated camera to try things out."
    : "They will show here once an administrator adds them.";
  return ui.empty("No cameras yet", text, addButton());
}

export function camerasPage(signal) {
  const [tools, list] = [h(""), h(".panel.flush.current")];
  const ifLive = (text) => (camera) => (camera.state === "live" ? text(camera) : "–");
  const columns = {
    Camera: (camera) => ui.cameraLink(camera.camera_id),
    State: (camera) => [
      ui.badge(state.outage ? "offline" : camera.state),
      h("small.reason", capital(camera.reason)),
    ],
    Source: (camera) => (camera.source ? h("code", camera.source) : "Pushed by a client"),
    Rate: ifLive(rate),
    Latency: ifLive((camera) => duration(camera.latency_seconds)),
    Frames: (camera) => count(camera.frames_done),
    Dropped: (camera) => count(camera.frames_dropped),
  };
  if (state.admin) {
    columns[""] = ({ camera_id: id }) =>
      ui.button("Remove", () => askToRemove(id), { "aria-label": `Remove ${id}` });
  }
  track(() => {
    const cameras = [...state.cameras.values()];
    patch(tools, cameras.length > 0 && addButton());
    patch(list, cameras.length ? ui.table(columns, cameras) : noCameras());
  }, signal);
  return h(".page", ui.heading("Cameras", tools), list);
}

function askToAdd() {
  const input = (name, more) =>
    h("input", { name, autocomplete: "off", spellcheck: "false", ...more });
  const fields = [
    ui.field("Name", input("camera_id", { required: true, maxlength: 128 })),
    ui.field(
      "Source",
      input("source", { required: true, placeholder: "rtsp://…" }),
      "A camera's URL, a V4L2 device, a recording under the media folder, or sim:1 to simulate one.",
    ),
    ui.checkbox("Play a recording at its own rate", { name: "realtime", checked: true }),
    ui.checkbox("Start it again at its end", { name: "loop" }),
    h(
      "details",
      h("summary", "Login and sensor"),
      h(
        ".fields",
        ui.field("Username", input("username")),
        ui.field("Password", input("password", { type: "password", autocomplete: "new-password" })),
        ui.field("Certificate authority", input("ca_file", { placeholder: "ca.pem" })),
        ui.field("Sensor", h("select", { name: "profile" }, ui.options(PROFILES))),
        ui.field("Raw layout", input("raw", { placeholder: "640x512:gray16le" })),
        ui.field("Calibration file", input("calibration")),
      ),
    ),
  ];
  async function add({ camera_id, source, realtime, loop, calibration, ...options }) {
    const playing = { realtime: Boolean(realtime), loop: Boolean(loop) };
    await call("AddCamera", { camera_id, source: source.trim(), calibration, options, ...playing });
    await refresh();
    dialog.close();
  }
  const dialog = ui.dialog("Add a camera", ui.form(add, fields, h("button.primary", "Add")));
}

function askToRemove(camera_id) {
  async function remove() {
    await call("RemoveCamera", { camera_id });
    await refresh();
    dialog.close();
  }
  const text = h(
    "p",
    h("strong", camera_id),
    " will no longer be watched. Its pose, zones and rules go with it; its history stays.",
  );
  const buttons = [h("button.danger", "Remove"), ui.button("Keep", () => dialog.close())];
  const dialog = ui.dialog("Remove this camera?", ui.form(remove, text, buttons));
}
