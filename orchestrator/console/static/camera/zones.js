// A camera's zones and rules, which are edited as a draft and saved together.

import { call } from "../api.js";
import { fill, h, patch } from "../dom.js";
import { refresh, state, track } from "../state.js";
import * as ui from "../widgets.js";
import { Drawing } from "./drawing.js";
import { NO_RULES, describeRule, nameInput, newRule, removeButton, ruleEditor } from "./rules.js";

const NO_ZONES = "None. An alert zone says where targets matter; a mask hides all that is in it.";

const kind = (zone) =>
  ui.badge(zone.ignore ? "finished" : "starting", zone.ignore ? "Mask" : "Alert zone");
const orHint = (rows, hint) => (rows.length ? rows : h("p.hint", hint));

/** Gives the panel, and the tools that belong above the picture. */
export function zonesPanel(viewer, signal) {
  const stored = () => {
    const { zones = [], rules = [] } = state.cameras.get(viewer.id)?.setup ?? {};
    return { zones, rules };
  };
  if (state.admin) return editor(viewer, stored, signal);
  const element = h("section.panel");
  track(() => {
    const zones = stored().zones.map((zone) => h(".row", kind(zone), h("span.name", zone.name)));
    const rules = stored().rules.map((rule) =>
      h("p", h("strong", rule.name), ": ", describeRule(rule)),
    );
    patch(
      element,
      h("h2", "Zones"),
      orHint(zones, NO_ZONES),
      h("h2", "Rules"),
      orHint(rules, NO_RULES),
    );
  }, signal);
  return { element };
}

function editor(viewer, stored, signal) {
  const [tools, zoneList, ruleList] = [h("span.tools"), h(".stack"), h(".stack")];
  let zones, rules, loaded;
  let isEdited = false;

  const drawing = new Drawing(
    viewer,
    { onFinish: (zone) => change(() => zones.push(zone)), onMove: touch, onModeChange: showTools },
    signal,
  );
  const addRule = () => change(() => rules.push(newRule(freeName("rule", rules))));
  const discard = ui.button("Discard", load);
  const form = ui.form(
    save,
    [h("h2", "Zones"), zoneList, h("h2", "Rules", ui.button("Add rule", addRule)), ruleList],
    [h("button.primary", "Save zones and rules"), discard],
  );
  form.addEventListener("input", touch);

  function load() {
    loaded = JSON.stringify(stored());
    ({ zones, rules } = JSON.parse(loaded));
    for (const rule of rules) rule.zones = zones.filter((zone) => rule.zones.includes(zone.name));
    isEdited = false;
    render();
  }

  async function save() {
    const named = rules.map((rule) => ({ ...rule, zones: rule.zones.map((zone) => zone.name) }));
    await call("SetZones", { camera_id: viewer.id, zones, rules: named });
    await refresh();
    load();
    return "Saved";
  }

  function touch() {
    isEdited = true;
    form.querySelector(".outcome").textContent = "";
    showTools();
  }

  function change(action) {
    action();
    touch();
    render();
  }

  function removeZone(zone) {
    zones = zones.filter((each) => each !== zone);
    for (const rule of rules) rule.zones = rule.zones.filter((each) => each !== zone);
  }

  function render() {
    const row = (zone) => {
      const remove = () => change(() => removeZone(zone));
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
    discard.hidden = !isEdited;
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
        isEdited && tool("Save", () => submit(), { class: "primary" }),
      );
    }
  }

  /** From above the picture, where the form's answer may be out of sight. */
  function submit() {
    form.requestSubmit();
    form.querySelector(".actions").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  track(() => {
    if (!isEdited && !drawing.zone && JSON.stringify(stored()) !== loaded) load();
  }, signal);
  addEventListener("beforeunload", (event) => isEdited && event.preventDefault(), { signal });
  return { element: h("section.panel", form), tools };
}

function freeName(noun, items) {
  let number = 1;
  while (items.some((item) => item.name === `${noun} ${number}`)) number++;
  return `${noun} ${number}`;
}
