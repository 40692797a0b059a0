// Number fields. They hold text, since a browser's own drop a comma or a typographic minus.

import { post } from "./api.js";
import { h } from "./dom.js";

export const numberInput = (attributes) =>
  h("input", { autocomplete: "off", spellcheck: "false", ...attributes });

/**
 * Each field is [text, name, title], with its setting's name in the API. The service reads them,
 * as it reads a file's. An empty one gives undefined.
 */
export async function readNumbers(fields) {
  const filled = fields.filter(([text]) => text.trim());
  const numbers = filled.length ? await post("numbers", filled) : [];
  return fields.map((field) => numbers[filled.indexOf(field)]);
}
