// A camera's alert rules. In a draft, a rule holds its zones themselves, so renaming one is safe.

import { h } from "../dom.js";
import { LABELS, capital, percent } from "../format.js";
import * as ui from "../widgets.js";

export const NO_RULES =
  "None of its own, so the service's rules apply. By default, a drone raises an alert in any " +
  "alert zone, or anywhere if there is none.";

// What a rule may bound from below and from above: its name in the API, in words, and its unit.
const RANGES = [
  ["size", "size", "px"],
  ["angular_speed", "angular speed", "°/s"],
  ["elevation", "elevation", "°"],
];
const BOUNDS = { min: "Least", max: "Greatest" };
const bounds = RANGES.flatMap(([name, words, unit]) =>
  Object.entries(BOUNDS).map(([end, word]) => [`${end}_${name}`, `${word} ${words}`, unit]),
);

export const newRule = (name) => ({
  name,
  labels: ["drone"],
  zones: [],
  min_confidence: 0,
  min_score: 0,
  seconds: 0,
});

export function describeRule(rule) {
  const { labels, zones, min_confidence, min_score, seconds } = rule;
  const parts = [
    capital(labels.join(" or ") || "any target"),
    zones.length ? `in ${zones.join(" or ")}` : "anywhere",
    min_confidence && `with a confidence of ${percent(min_confidence)}`,
    min_score && `with a score of ${percent(min_score)}`,
    ...bounds.map(
      ([key, title, unit]) => key in rule && `${title.toLowerCase()} ${rule[key]} ${unit}`,
    ),
    seconds && `for ${seconds} s`,
  ];
  return parts.filter(Boolean).join(", ");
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
  const number = (title, key, factor, max) => {
    const oninput = ({ target }) => (rule[key] = Number(target.value) / factor);
    const value = Number((rule[key] * factor).toFixed(6));
    return ui.field(
      title,
      h("input", { type: "number", min: 0, max, step: "any", value, oninput }),
    );
  };
  const bound = ([key, title, unit]) => {
    const oninput = ({ target }) => {
      if (target.value === "") delete rule[key];
      else rule[key] = Number(target.value);
    };
    const input = h("input", { type: "number", step: "any", value: rule[key] ?? "", oninput });
    return ui.field(`${title} (${unit})`, input);
  };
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
    h(
      ".fields",
      number("Least confidence (%)", "min_confidence", 100, 100),
      number("Least score (%)", "min_score", 100, 100),
      number("For at least (s)", "seconds", 1),
    ),
    h(
      "details",
      { open: bounds.some(([key]) => key in rule) },
      h("summary", "Size, speed and elevation (angles need a pose)"),
      h(".fields", bounds.map(bound)),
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
