// A camera's alert rules. In a draft, a rule holds its zones themselves, so renaming one is safe.

import { h } from "../dom.js";
import { LABELS, capital } from "../format.js";
import { numberInput, readNumbers } from "../numbers.js";
import * as ui from "../widgets.js";

export const NO_RULES = "None of its own, so the service's apply. A first rule replaces them all.";

// What a rule may bound from below and from above: its name in the API, in words, and its unit.
const RANGES = [
  ["size", "size", "px"],
  ["angular_speed", "angular speed", "°/s"],
  ["elevation", "elevation", "°"],
  ["height", "height", "m"],
];
const BOUNDS = { min: "Least", max: "Greatest" };
const bounds = RANGES.flatMap(([name, words, unit]) =>
  Object.entries(BOUNDS).map(([end, word]) => [`${end}_${name}`, `${word} ${words}`, unit]),
);

// Each number's key, title and unit. In a draft it is a number until it is typed, and then text.
const FLOORS = [
  ["min_confidence", "Least confidence", "%"],
  ["min_score", "Least score", "%"],
  ["seconds", "For at least", "s"],
];
const factor = (unit) => (unit === "%" ? 100 : 1);

export const newRule = (name) => ({ name, labels: ["drone"], zones: [] });

/** A draft's rules as the API takes them. */
export async function readRules(draft) {
  const rules = draft.map((rule) => ({ ...rule, zones: rule.zones.map((zone) => zone.name) }));
  const typed = rules.flatMap((rule) =>
    [...FLOORS, ...bounds]
      .filter(([key]) => typeof rule[key] === "string")
      .map((field) => [rule, ...field]),
  );
  const numbers = await readNumbers(
    typed.map(([rule, key, title, unit]) => [
      rule[key],
      unit === "%" ? "percent" : key,
      `In the rule “${rule.name}”, “${title}”`,
    ]),
  );
  typed.forEach(([rule, key, title, unit], index) => {
    const number = numbers[index];
    if (unit === "%" && (number < 0 || number > 100)) {
      throw new Error(`In the rule “${rule.name}”, “${title}” lies between 0 and 100`);
    }
    rule[key] = number === undefined ? undefined : number / factor(unit);
  });
  return rules;
}

/** Changes `rule` in place. */
export function ruleEditor(rule, zones, remove) {
  const choice = (key, value, text) => {
    const oninput = ({ target }) => {
      rule[key] = [
        ...rule[key].filter((each) => each !== value),
        ...(target.checked ? [value] : []),
      ];
    };
    return ui.checkbox(text, { checked: rule[key].includes(value), oninput });
  };
  const number = ([key, title, unit]) => {
    const oninput = ({ target }) => (rule[key] = target.value);
    const stored = typeof rule[key] === "number" && Number((rule[key] * factor(unit)).toFixed(6));
    const value = stored === false ? rule[key] : stored;
    return ui.field(`${title} (${unit})`, numberInput({ value, oninput }));
  };
  const oninput = ({ target }) => (rule.area = target.value.trim() || undefined);
  const area = h("input", { value: rule.area, placeholder: "Anywhere", oninput });
  const alertZones = zones.filter((zone) => !zone.ignore);
  return h(
    ".rule",
    h(".row", nameInput(rule, "Rule name"), removeButton(rule, remove)),
    h(
      "fieldset",
      h("legend", "Classes (any, if none is ticked)"),
      LABELS.map((label) => choice("labels", label, capital(label))),
    ),
    alertZones.length > 0 &&
      h(
        "fieldset",
        h("legend", "Zones (anywhere, if none is ticked)"),
        alertZones.map((zone) => choice("zones", zone, zone.name)),
      ),
    h(".fields", FLOORS.map(number)),
    h(
      "details",
      { open: bounds.some(([key]) => key in rule) || "area" in rule },
      h("summary", "Size, speed, elevation and place (all but size need a pose)"),
      h(".fields", bounds.map(number), ui.field("Over the map's area", area)),
    ),
  );
}

export function nameInput(item, label, onRename) {
  const oninput = ({ target }) => {
    item.name = target.value;
    onRename?.();
  };
  return h("input", { value: item.name, required: true, "aria-label": label, oninput });
}

export const removeButton = (item, remove) =>
  ui.button("Delete", remove, { "aria-label": `Delete ${item.name}` });
