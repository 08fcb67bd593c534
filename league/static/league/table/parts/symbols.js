// Suits and coins, as background pictures: a pad full of <svg> elements is slow to paint on an old phone.

import { h } from "./dom.js";
import { symbols } from "./words.js";

const RETRY_MS = 3000;

export const symbol = (name) => h("span", { class: `symbol symbol-${name}` });

/** The wave has the colour of the text, which a picture could not know. */
export const wave = h("svg", { class: "symbol", "aria-hidden": true }, h("use", { href: `${symbols}#wave` }));

async function addPictures() {
  const file = new DOMParser().parseFromString(await (await fetch(symbols)).text(), "image/svg+xml");
  const shapes = file.querySelectorAll("symbol");
  if (!shapes.length) throw new Error("These are not the symbols.");
  for (const shape of shapes) {
    const original = file.querySelector(shape.querySelector("use")?.getAttribute("href") ?? `#${shape.id}`);
    const picture = file.documentElement.cloneNode();
    picture.setAttribute("viewBox", original.getAttribute("viewBox"));
    picture.append(...original.cloneNode(true).children);
    const url = `data:image/svg+xml,${encodeURIComponent(picture.outerHTML)}`;
    document.styleSheets[0].insertRule(`.symbol-${shape.id} { background-image: url("${url}") }`);
  }
}

const load = () => addPictures().catch(() => setTimeout(load, RETRY_MS));
load();
