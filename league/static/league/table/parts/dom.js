// Describes elements, and brings the page in line with a description. Elements that stay are kept, so that
// neither the focus nor a tap in progress is lost when an answer from the server redraws the screen.

const SVG = "http://www.w3.org/2000/svg";

function listed(children, list = []) {
  if (Array.isArray(children)) for (const child of children) listed(child, list);
  else if (children || children === 0) list.push(children);
  return list;
}

/** Children may be nested lists, and false or null for nothing. A function attribute is an event handler. */
export const h = (tag, attributes, ...children) => ({ tag, attributes: attributes ?? {}, children });

/** One element that is described again only when one of its `inputs` is another than last time. */
export const kept = (inputs, describe) => ({ inputs, describe });

export const button = (attributes, onclick, ...children) =>
  h("button", { type: "button", onclick, ...attributes }, children);

export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");

// Each parent's children as they were last drawn. Comparing with these is far quicker than asking the page.
const drawn = new WeakMap();

export function render(parent, children) {
  if (!drawn.has(parent)) drawn.set(parent, []);
  patch(parent, drawn.get(parent), children);
}

const areSame = (some, others) => some.length === others.length && some.every((one, at) => one === others[at]);

function patch(parent, parts, children) {
  const wanted = listed(children);
  for (let index = 0; index < wanted.length; index++) {
    const { inputs, describe } = wanted[index];
    const old = parts[index];
    if (inputs && old?.inputs && areSame(inputs, old.inputs)) continue;
    const child = describe ? describe() : wanted[index];
    const part = old && old.tag === child.tag ? old : create(child.tag);
    part.inputs = inputs;
    if (child.tag) update(part, child);
    else if (part.text !== child) part.node.data = part.text = child;
    if (!old) parent.append(part.node);
    else if (part !== old) old.node.replaceWith(part.node);
    parts[index] = part;
  }
  while (parts.length > wanted.length) parts.pop().node.remove();
}

function create(tag) {
  if (!tag) return { node: document.createTextNode("") };
  const node = tag === "svg" || tag === "use" ? document.createElementNS(SVG, tag) : document.createElement(tag);
  return { node, tag, attributes: {}, parts: [] };
}

function update(part, { attributes, children }) {
  const { node, attributes: old } = part;
  for (const name in old) if (!(name in attributes)) setAttribute(node, name, null);
  for (const name in attributes) if (attributes[name] !== old[name]) setAttribute(node, name, attributes[name]);
  part.attributes = attributes;
  patch(node, part.parts, children);
}

function setAttribute(element, name, value) {
  if (name.startsWith("on")) element[name] = value;
  else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else if (value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value);
}
