// Finds where a camera points, from landmarks that are clicked in its picture.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { numberInput, readNumbers } from "../numbers.js";
import * as ui from "../widgets.js";

const HINT =
  "Click something whose place you know, and type that place. One gives the heading and tilt. " +
  "Two or more, far apart, also give the roll and the field of view.";
const PLACE = { latitude: "Latitude (°)", longitude: "Longitude (°)", altitude: "Altitude (m)" };

/** Calls `onFound` with a PoseFit. Nothing is saved here. */
export function landmarkDialog(viewer, onFound) {
  const source = viewer.preview?.corrected;
  if (!source?.width) return ui.dialog("No picture", h("p", "Landmarks need the camera's picture."));
  const canvas = h("canvas", { width: source.width, height: source.height, onclick: add });
  canvas.getContext("2d").drawImage(source, 0, 0);
  const [marks, rows, landmarks] = [h(""), h(".stack"), []];

  function add({ offsetX, offsetY }) {
    const point = { x: offsetX / canvas.clientWidth, y: offsetY / canvas.clientHeight };
    const inputs = Object.values(PLACE).map((title) =>
      numberInput({ placeholder: title, "aria-label": title, required: true }),
    );
    landmarks.push({ point, inputs });
    render();
    inputs[0].focus();
  }

  function render() {
    const mark = ({ point }, index) => h("b", { "--x": point.x, "--y": point.y }, index + 1);
    const row = ({ inputs }, index) => {
      const remove = () => {
        landmarks.splice(index, 1);
        render();
      };
      return h(".row", index + 1, inputs, ui.button("Delete", remove));
    };
    fill(marks, landmarks.map(mark));
    fill(rows, landmarks.map(row));
  }

  async function read({ point, inputs }, index) {
    const fields = Object.entries(PLACE).map(([name, title], column) => [
      inputs[column].value,
      name,
      `Landmark ${index + 1}'s “${title}”`,
    ]);
    const [latitude, longitude, altitude] = await readNumbers(fields);
    return { point, place: { latitude, longitude, altitude } };
  }

  async function find() {
    if (!landmarks.length) throw new Error("click a landmark in the picture first");
    const asked = { camera_ids: [viewer.id], landmarks: await Promise.all(landmarks.map(read)) };
    const [fit] = (await call("FitPoses", asked)).fits;
    if (!fit.pose) throw new Error(fit.failure);
    onFound(fit);
    element.close();
  }

  const content = [h("p.hint", HINT), h(".landmarks", canvas, marks), rows];
  const element = ui.dialog("Align by landmarks", ui.form(find, content, h("button.primary", "Find the pose")));
  element.classList.add("wide");
  return element;
}
