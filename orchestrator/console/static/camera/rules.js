// A camera's alert rules. In a draft, a rule holds its zones themselves, so renaming one is safe.

import { h } from "../dom.js";
import { LABELS, capital, percent } from "../format.js";
import * as ui from "../widgets.js";

export const NO_RULES =
  "None of its own, so the service's rules apply. By default, a drone raises an alert in any " +
  "alert zone, or anywhere if there is none.";

export const newRule = (name) => ({
  name,
  labels: ["drone"],
  zones: [],
  min_confidence: 0,
  min_score: 0,
  seconds: 0,
});

export function describeRule({ labels, zones, min_confidence, min_score, seconds }) {
  const parts = [
    capital(labels.join(" or ") || "any target"),
    zones.length ? `in ${zones.join(" or ")}` : "anywhere",
    min_confidence && `with a confidence of ${percent(min_confidence)}`,
    min_score && `with a score of ${percent(min_score)}`,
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
