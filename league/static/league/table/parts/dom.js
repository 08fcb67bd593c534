// Describes elements, and brings the page in line with a description. Elements that stay are kept, so that
// neither the focus nor a tap in progress is lost when an answer from the server redraws the screen.

const SVG = "http://www.w3.org/2000/svg";

const listed = (children) => [children].flat(Infinity).filter((child) => child || child === 0);

/** Children may be nested lists, and false or null for nothing. A function attribute is an event handler. */
export const h = (tag, attributes, ...children) => ({ tag, attributes: attributes ?? {}, children });

export const button = (attributes, onclick, ...children) =>
  h("button", { type: "button", onclick, ...attributes }, children);

export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");

export function render(parent, children) {
  const wanted = listed(children);
  wanted.forEach((child, index) => {
    let node = parent.childNodes[index];
    if (node?.nodeName.toLowerCase() !== (child.tag ?? "#text")) {
      const fresh = create(child.tag);
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      node = fresh;
    }
    if (child.tag) update(node, child);
    else if (node.data !== String(child)) node.data = child;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function create(tag) {
  if (!tag) return document.createTextNode("");
  return tag === "svg" || tag === "use" ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(element, { attributes, children }) {
  for (const name of element.getAttributeNames()) if (!(name in attributes)) element.removeAttribute(name);
  element.onclick = attributes.onclick ?? null;
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") continue;
    const text = value === true && !name.startsWith("aria-") ? "" : String(value);
    if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
  render(element, children);
}
