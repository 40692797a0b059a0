// Builds the page. Strings only ever become text nodes, so users' names stay text.

/** h("a.button", {href, onclick}, ...children). Absent attributes and children are skipped. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((each) => each || each === 0);

export const fill = (parent, ...children) => parent.replaceChildren(...present(children));

/**
 * Like fill, but keeps the nodes that have not changed, and with them focus and clicks under way.
 * A kept node keeps its listeners, so one that has any needs an attribute that says what it is for.
 */
export function patch(parent, ...children) {
  const wanted = [...h("", children).childNodes];
  keepRows(parent, wanted);
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old.cloneNode().isEqualNode(node.cloneNode())) patch(old, ...node.childNodes);
    else old.replaceWith(node);
  });
}

/** Nodes with a "data-key" stay themselves, and so keep the focus, when others come or go. */
function keepRows(parent, wanted) {
  const keys = new Set(wanted.map((node) => node.dataset?.key));
  if (!keys.size || keys.has(undefined)) return;
  for (const old of [...parent.childNodes]) if (!keys.has(old.dataset?.key)) old.remove();
  const kept = new Set([...parent.childNodes].map((old) => old.dataset.key));
  wanted.forEach((node, index) => {
    if (!kept.has(node.dataset.key)) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}
