// The parts that several pages share.

import { h } from "./dom.js";
import { capital, jpegUrl } from "./format.js";

export const cameraHref = (id) => `#/camera?${new URLSearchParams({ id })}`;

export const alertHref = (id) => `#/alert?${new URLSearchParams({ id })}`;

export const trackHref = (id) => `#/track?${new URLSearchParams({ id })}`;

export const exportHref = (file, query) =>
  `export/${file}?${new URLSearchParams({ query: JSON.stringify(query) })}`;

export const thumbnail = (jpeg) =>
  jpeg
    ? h("img.thumbnail", { src: jpegUrl(jpeg), alt: "" })
    : h("span.thumbnail", h("small", "No picture"));

export const cameraLink = (id) => h("a.name", { href: cameraHref(id) }, id);

const NAME_TAIL = 8;

/** A name that does not fit loses its middle, for names often differ only at their ends. */
export function name(tag, text) {
  const letters = [...text];
  const parts = [letters.slice(0, -NAME_TAIL), letters.slice(-NAME_TAIL)];
  const isLong = letters.length > 2 * NAME_TAIL;
  const spans = isLong && parts.map((part) => h("span", part.join("")));
  return h(`${tag}.name${isLong ? ".long" : ""}`, { title: text }, spans || text);
}

export const button = (text, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, text);

export const field = (label, control, hint) =>
  h("label.field", h("span", label), control, hint && h("small", hint));

export const checkbox = (label, attributes) =>
  h("label.check", h("input", { type: "checkbox", ...attributes }), h("span", label));

/** `choices` are [value, text] pairs. */
export const options = (choices, chosen) =>
  choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));

export const badge = (state, text = capital(state)) =>
  h("span.badge", { "data-state": state }, text);

export const labelTag = (label) => h("span.label", { "data-label": label }, capital(label));

export const empty = (title, text, action) => h(".empty", h("h2", title), h("p", text), action);

export const failed = (error, retry) =>
  empty("This could not be loaded", capital(error.message), button("Try again", retry));

export const panel = (title, ...children) => h("section.panel", h("h2", title), children);

export const heading = (title, ...tools) => h(".heading", h("h1", title), tools);

/** `pairs` are [name, value]. */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.map(([name, value]) => h("", h("dt", name), h("dd", value))),
  );

/** `columns` maps each title to what makes its cell. On a phone, each row becomes a card. */
export function table(columns, rows, attributes = () => ({})) {
  const entries = Object.entries(columns);
  const cells = (row) =>
    entries.map(([title, cell]) => h("td", { "data-title": title }, cell(row)));
  return h(
    "table",
    h(
      "thead",
      h(
        "tr",
        entries.map(([title]) => h("th", title)),
      ),
    ),
    h(
      "tbody",
      rows.map((row) => h("tr", attributes(row), cells(row))),
    ),
  );
}

/** A form that shows its action's outcome, which is a failure or the text that it returns. */
export function form(action, fields, buttons) {
  const outcome = h("p.outcome", { role: "status" });
  let busy = false;
  const say = (text, isError = false) => {
    outcome.textContent = text ?? "";
    outcome.classList.toggle("error", isError);
  };
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    say("");
    try {
      say(await action(Object.fromEntries(new FormData(event.target, event.submitter))));
    } catch (error) {
      say(capital(error.message), true);
    }
    busy = false;
  }
  return h("form", { onsubmit, oninput: () => say("") }, fields, h(".actions", buttons, outcome));
}

export function dialog(title, ...children) {
  const close = button("✕", () => element.close(), { class: "quiet", "aria-label": "Close" });
  const element = h(
    "dialog",
    { onclose: () => element.remove(), "aria-label": title },
    h("header", h("h2", title), close),
    children,
  );
  document.body.append(element);
  element.showModal();
  element.querySelector("input")?.focus();
  return element;
}
