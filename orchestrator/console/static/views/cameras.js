// The list of cameras, and what can be done with each.

import { call } from "../api.js";
import { showCameraForm } from "../camera/form.js";
import { h, patch } from "../dom.js";
import { capital, count, duration, rate } from "../format.js";
import { refresh, state, track } from "../state.js";
import * as ui from "../widgets.js";

const addButton = () =>
  state.admin && ui.button("Add camera", () => showCameraForm(), { class: "primary" });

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
    const action = (verb, id, act) => {
      const onclick = () => (state.cameras.get(id).in_site_file ? sayWhoOwns(id) : act());
      return ui.button(verb, onclick, { "aria-label": `${verb} ${id}` });
    };
    columns[""] = ({ camera_id: id }) =>
      h(
        ".row",
        action("Edit", id, () => showCameraForm(state.cameras.get(id))),
        action("Remove", id, () => askToRemove(id)),
      );
  }
  track(() => {
    const cameras = [...state.cameras.values()];
    const save = state.admin && ui.button("Export site file", exportSite);
    patch(tools, cameras.length > 0 && [save, " ", addButton()]);
    patch(list, cameras.length ? ui.table(columns, cameras) : noCameras());
  }, signal);
  return h(".page", ui.heading("Cameras", tools), list);
}

async function exportSite() {
  try {
    const { yaml } = await call("ExportSite");
    const href = `data:text/yaml;charset=utf-8,${encodeURIComponent(yaml)}`;
    h("a", { href, download: "site.yaml" }).click();
  } catch (error) {
    ui.dialog("Not exported", h("p", capital(error.message)));
  }
}

function sayWhoOwns(id) {
  const text = h(
    "p",
    h("strong", id),
    " is declared in the service's site file. Change or remove it there, and reload the service. " +
      "Its pose, zones and rules can be edited here.",
  );
  ui.dialog("The site file owns this camera", text);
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
