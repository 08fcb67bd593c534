// The shortest form of each name that tells a table's players apart: "Dora", "Hans sen.", "Hans jun.".

import { h } from "./dom.js";

// So many letters of a first word stay in view on the narrowest seat.
const SURE_LETTERS = 4;
const SHORT_WORD = 4;

const plain = (word) => word.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
const shared = (one, other) => [...one, null].findIndex((letter, index) => letter !== other[index]);

/** `lead` is the first word that is no title, initial or particle. */
function wordsOf(name) {
  const words = name.replace(/,/g, "").match(/\(.*?\)|\S+/g) ?? [name];
  const at = Math.max(0, words.findIndex((word) => /^\p{Lu}.*[^.]$/u.test(word)));
  return { lead: words[at], rest: words.filter((_, index) => index !== at) };
}

const lacks = (one, word) => !one.rest.some((other) => plain(other) === plain(word));

function abbreviated(word, letters) {
  const [, open, core, close] = /^(\(?)(.*?)(\)?)$/.exec(word);
  const kept = Math.max(letters - open.length, 1);
  return core.length <= Math.max(SHORT_WORD, kept + 1) ? word : `${open}${core.slice(0, kept)}.${close}`;
}

/** A `head` that may be cut, and a `tail` that may not. */
function formOf(own, rivals) {
  const needed = new Map();
  let split = own.lead.length;
  for (const rival of rivals) {
    const letters = (word) => 1 + Math.max(0, ...rival.rest.map((other) => shared(plain(word), plain(other))));
    const telling = own.rest.filter((word) => lacks(rival, word));
    const word = telling.find((each) => needed.has(each)) ?? telling.at(-1);
    if (word) needed.set(word, Math.max(needed.get(word) ?? 0, letters(word)));
    else if (plain(own.lead) !== plain(rival.lead)) split = Math.min(split, shared(own.lead, rival.lead), own.lead.length - 1);
  }
  const marks = own.rest.filter((word) => needed.has(word)).map((word) => ` ${abbreviated(word, needed.get(word))}`);
  return { head: own.lead.slice(0, split), tail: own.lead.slice(split) + marks.join("") };
}

/** By name. */
export function shortForms(names) {
  const all = names.map(wordsOf);
  const start = ({ lead }) => plain(lead).slice(0, SURE_LETTERS);
  const forms = all.map((own) => formOf(own, all.filter((other) => other !== own && start(other) === start(own))));
  const looks = forms.map(({ head, tail }) => plain(head).slice(0, SURE_LETTERS) + tail);
  // Such as the same words in another order.
  const isAlike = (index) => looks.indexOf(looks[index]) !== looks.lastIndexOf(looks[index]);
  const numbered = ({ head, tail }, index) => ({ head, tail: isAlike(index) ? `${tail} ${index + 1}` : tail });
  return new Map(names.map((name, index) => [name, numbered(forms[index], index)]));
}

let latest = {};

/** `name` among the `names` of a table. A screen reader gets all of it. */
export function shortName(name, names) {
  if (latest.key !== String(names)) latest = { key: String(names), forms: shortForms(names) };
  const { head, tail } = latest.forms.get(name);
  const isShortened = head + tail !== name;
  return [
    h("span", { class: "short-name", "aria-hidden": isShortened }, h("span", null, head), tail && h("span", null, tail)),
    isShortened && h("span", { class: "visually-hidden" }, name),
  ];
}

export const shortNameAt = ({ stints }, name) => shortName(name, stints.map((stint) => stint.name));
