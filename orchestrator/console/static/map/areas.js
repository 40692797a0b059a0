// The site's areas, which are drawn on the map as a draft and saved together.

import { call } from "../api.js";
import { nameInput, removeButton } from "../camera/rules.js";
import { fill, h } from "../dom.js";
import { guardDraft } from "../questions.js";
import * as ui from "../widgets.js";

const HINT = "None. A rule can ask that a target be over an area.";

/** Its `update()` takes on the site's areas, unless some are being edited. */
export function areaEditor(map, signal) {
  const [list, draw] = [h(".stack"), ui.button("", toggle)];
  let [loaded, areas, edits] = ["", [], 0];
  const open = () => areas.find((area) => area.isOpen);

  function load() {
    loaded = JSON.stringify(map.site.areas);
    [areas, edits] = [JSON.parse(loaded), 0];
    render();
  }

  function touch() {
    edits++;
    form.querySelector(".outcome").textContent = "";
    discard.hidden = false;
    map.paint();
  }

  function change(action) {
    action();
    touch();
    render();
  }

  function toggle() {
    let number = areas.length + 1;
    while (areas.some(({ name }) => name === `area ${number}`)) number++;
    const area = open();
    change(() => {
      if (!area) areas.push({ name: `area ${number}`, points: [], isOpen: true });
      else if (area.points.length < 3) areas.splice(areas.indexOf(area), 1);
      else delete area.isOpen;
    });
  }

  function render() {
    const row = (area, index) => {
      const remove = () => change(() => areas.splice(index, 1));
      return h(".row", nameInput(area, "Area name", touch), removeButton(area, remove));
    };
    const hint = open() ? "Click its corners on the map." : !areas.length && HINT;
    fill(list, areas.map(row), hint && h("p.hint", hint));
    draw.textContent = !open() ? "Draw area" : open().points.length < 3 ? "Cancel" : "Finish";
    discard.hidden = !edits;
    map.draftAreas = areas;
    map.paint();
  }

  async function save() {
    if (open()?.points.length < 3) throw new Error("the new area needs three corners");
    if (open()) toggle();
    const [sent, drawn] = [edits, structuredClone(areas)];
    try {
      await call("SetAreas", { areas: drawn, before: { areas: JSON.parse(loaded) } });
    } catch (error) {
      if (error.status === 409) error.message += ". Press Discard to see their version";
      throw error;
    }
    await map.loadSite();
    loaded = JSON.stringify(map.site.areas);
    if (edits !== sent) throw new Error("the changes made while saving are not saved yet");
    load();
    return "Saved";
  }

  const discard = ui.button("Discard", () => map.loadSite().then(load), { hidden: true });
  const form = ui.form(save, [h("h2", "Areas", draw), list], [h("button.primary", "Save areas"), discard]);
  map.onClick = (place) => open() && change(() => open().points.push(place));
  guardDraft(() => edits > 0, signal);
  const update = () => map.site && !edits && loaded !== JSON.stringify(map.site.areas) && load();
  return { element: h("section.panel", form), update };
}
