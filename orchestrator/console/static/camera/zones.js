// A camera's zones and rules, which are edited as a draft and saved together.

import { call } from "../api.js";
import { fill, h, patch } from "../dom.js";
import { ask } from "../questions.js";
import { refresh, state, track } from "../state.js";
import * as ui from "../widgets.js";
import { Drawing } from "./drawing.js";
import { confirmChange } from "./review.js";
import { NO_RULES, nameInput, newRule, readRules, removeButton, ruleEditor } from "./rules.js";

const NO_ZONES = "None. An alert zone says where targets matter; a mask hides all that is in it.";

const kind = (zone) =>
  ui.badge(zone.ignore ? "finished" : "starting", zone.ignore ? "Mask" : "Alert zone");
const orHint = (rows, hint) => (rows.length ? rows : h("p.hint", hint));

/** Gives the panel, and the tools that belong above the picture. */
export function zonesPanel(viewer, drafts, signal) {
  const stored = () => {
    const { zones = [], rules = [] } = state.cameras.get(viewer.id)?.setup ?? {};
    return { zones, rules };
  };
  if (state.admin) return editor(viewer, stored, drafts, signal);
  const element = h("section.panel");
  track(() => {
    const zones = stored().zones.map((zone) => h(".row", kind(zone), h("span.name", zone.name)));
    patch(element, h("h2", "Zones"), orHint(zones, NO_ZONES));
  }, signal);
  return { element };
}

function editor(viewer, stored, drafts, signal) {
  const [tools, zoneList, ruleList] = [h("span.tools"), h(".stack"), h(".stack")];
  let zones, rules, loaded;
  let edits = 0; // Since the draft was loaded.

  const drawing = new Drawing(
    viewer,
    { onFinish: (zone) => change(() => zones.push(zone)), onMove: touch, onModeChange: showTools },
    signal,
  );
  const addRule = () => change(() => rules.push(newRule(freeName("rule", rules))));
  const discard = ui.button("Discard", load);
  const form = ui.form(
    () => drafts.save(),
    [h("h2", "Zones"), zoneList, h("h2", "Rules", ui.button("Add rule", addRule)), ruleList],
    [h("button.primary", "Save zones and rules"), discard],
  );
  form.addEventListener("input", touch);

  function load() {
    loaded = JSON.stringify(stored());
    ({ zones, rules } = JSON.parse(loaded));
    for (const rule of rules) rule.zones = zones.filter((zone) => rule.zones.includes(zone.name));
    edits = 0;
    render();
  }

  async function save() {
    if (drawing.zone?.points.length === 0) drawing.cancel();
    if (drawing.zone?.points.length < 3) {
      throw new Error("the zone that is being drawn needs three corners; finish or cancel it");
    }
    if (drawing.zone) drawing.finish();
    const [sent, drawn] = [edits, structuredClone(zones)];
    const change = { camera_id: viewer.id, zones: drawn, before: JSON.parse(loaded) };
    try {
      change.rules = await readRules(rules);
      if (!(await confirmChange(change))) return false;
      const { setup } = (await call("SetZones", change)).camera;
      loaded = JSON.stringify({ zones: setup.zones, rules: setup.rules });
    } catch (error) {
      if (error.status === 409) error.message += ". Press Discard to see their version";
      throw error;
    }
    await refresh();
    if (edits === sent && !drawing.zone) load();
    return true;
  }

  function touch() {
    edits++;
    drafts.touch();
    showTools();
  }

  function change(action) {
    action();
    touch();
    render();
  }

  /** A rule that is left without a zone would hold in the whole picture. */
  async function removeZone(zone) {
    const bound = rules.filter((rule) => rule.zones.length === 1 && rule.zones[0] === zone);
    const names = bound.map((rule) => `“${rule.name}”`).join(" and ");
    const rest = bound.length === rules.length ? " The service's rules then apply." : "";
    const text = h("p", `It is the only zone of the rule ${names}, which goes with it.${rest}`);
    if (bound.length && !(await ask("Delete this zone?", text, "Delete both"))) return;
    change(() => {
      zones = zones.filter((each) => each !== zone);
      rules = rules.filter((rule) => !bound.includes(rule));
      for (const rule of rules) rule.zones = rule.zones.filter((each) => each !== zone);
    });
  }

  function render() {
    const row = (zone) => {
      const remove = () => removeZone(zone);
      return h(
        ".row",
        kind(zone),
        nameInput(zone, "Zone name", showRules),
        removeButton(zone, remove),
      );
    };
    fill(zoneList, orHint(zones.map(row), NO_ZONES));
    showRules();
    drawing.show(zones);
    showTools();
  }

  function showRules() {
    const remove = (index) => () => change(() => rules.splice(index, 1));
    fill(
      ruleList,
      orHint(
        rules.map((rule, index) => ruleEditor(rule, zones, remove(index))),
        NO_RULES,
      ),
    );
  }

  function showTools() {
    discard.hidden = !edits;
    const tool = (text, action, more) => ui.button(text, action, { name: text, ...more });
    const draw = (noun, ignore) => () =>
      drawing.start({ name: freeName(noun, zones), ignore, points: [] });
    if (drawing.zone) {
      patch(
        tools,
        h("small", "Click each corner, or drag a box"),
        tool("Finish", () => drawing.finish(), { disabled: drawing.zone.points.length < 3 }),
        tool("Cancel", () => drawing.cancel()),
      );
    } else {
      patch(
        tools,
        tool("Draw zone", draw("zone", false)),
        tool("Draw mask", draw("mask", true)),
        edits > 0 && tool("Save", () => submit(), { class: "primary" }),
      );
    }
  }

  /** From above the picture, where the form's answer may be out of sight. */
  function submit() {
    form.requestSubmit();
    form.querySelector(".actions").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  track(() => {
    if (!edits && !drawing.zone && JSON.stringify(stored()) !== loaded) load();
  }, signal);
  drafts.add({ isEdited: () => edits > 0 || drawing.zone?.points.length > 0, save });
  return { element: h("section.panel", form), tools };
}

function freeName(noun, items) {
  let number = 1;
  while (items.some((item) => item.name === `${noun} ${number}`)) number++;
  return `${noun} ${number}`;
}
