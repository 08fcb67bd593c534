// What the phone keeps of a sheet, under the sheet's lasting id, so that a replaced link finds it again.
// Of several tabs only the one last used writes and sends; the others follow what it stores.

import { newId } from "./steps.js";

// A later release that changes what is stored raises this, and converts what it finds.
const FORMAT = 1;
const BOOK_KEY = /^hosnobe\/(.+)\/book$/;
const KEEP_LOCKED_MS = 7 * 24 * 60 * 60 * 1000;
const THIS_TAB = newId();

/** A browser may forbid storage, and then even looking at it throws. */
function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const remove = (key) => attempt((storage) => storage.removeItem(key));

function write(key, value) {
  // The format stands first, so that a tap need not parse a whole sheet to learn it.
  const stored = attempt((storage) => /^{"format":(\d+)/.exec(storage.getItem(key)));
  if (stored?.[1] > FORMAT) return false;
  return attempt((storage) => storage.setItem(key, JSON.stringify({ format: FORMAT, value })) ?? true) ?? false;
}

function valueAt(key) {
  const stored = attempt((storage) => JSON.parse(storage.getItem(key)));
  return stored?.format === FORMAT ? stored.value : null;
}

export const preferredPad = () => valueAt("hosnobe/pad");
export const preferPad = (pad) => write("hosnobe/pad", pad);

/** The books of all sheets on this phone, the one last opened first. */
export function storedBooks() {
  const keys = attempt(Object.keys) ?? [];
  const books = keys.filter((key) => BOOK_KEY.test(key)).map(valueAt);
  return books.filter(Boolean).sort((a, b) => b.opened - a.opened);
}

export function forgetLockedSheets(after = KEEP_LOCKED_MS) {
  for (const { base, queue, opened } of storedBooks()) {
    if (!base.locked || queue.length || Date.now() - opened < after) continue;
    for (const part of ["book", "draft", "tab"]) remove(`hosnobe/${base.sheet}/${part}`);
  }
}

/** Fires `change` for every change, and `claim` when this tab takes the sheet over. */
export class Store extends EventTarget {
  #prefix;
  #unsaved = new Set();

  constructor(sheetId) {
    super();
    this.#prefix = `hosnobe/${sheetId}/`;
    this.#load();
    addEventListener("storage", ({ key }) => {
      if (!key?.startsWith(this.#prefix)) return;
      // The tab that wrote had not yet seen that this one has taken over.
      if (valueAt(`${this.#prefix}tab`) === THIS_TAB) this.#save("book");
      else this.#load();
      this.dispatchEvent(new Event("change"));
    });
  }

  /** Whether a reload would lose something. */
  get failing() {
    return this.#unsaved.size > 0;
  }

  get isMine() {
    return this.failing || [THIS_TAB, null].includes(valueAt(`${this.#prefix}tab`));
  }

  claim() {
    const key = `${this.#prefix}tab`;
    if (this.failing || valueAt(key) === THIS_TAB) return;
    if (!write(key, THIS_TAB)) remove(key);
    this.#load();
    this.dispatchEvent(new Event("claim"));
    this.dispatchEvent(new Event("change"));
  }

  /** A tab that was frozen in the background may have missed what another one stored. */
  catchUp() {
    if (valueAt(`${this.#prefix}tab`) !== THIS_TAB) this.#load();
  }

  release() {
    if (this.isMine) remove(`${this.#prefix}tab`);
  }

  /** Takes a new `book`, a new `draft`, or both. They are stored apart, so that a tap writes little. */
  set(parts) {
    Object.assign(this, parts);
    for (const part of new Set([...Object.keys(parts), ...this.#unsaved])) this.#save(part);
    this.dispatchEvent(new Event("change"));
  }

  #save(part) {
    const saved = () => write(this.#prefix + part, this[part]);
    const savedAfterMakingRoom = () => {
      forgetLockedSheets(0);
      return saved();
    };
    if (saved() || savedAfterMakingRoom()) this.#unsaved.delete(part);
    else this.#unsaved.add(part);
  }

  #load() {
    if (this.failing) return;
    this.book = valueAt(`${this.#prefix}book`) ?? this.book;
    this.draft = valueAt(`${this.#prefix}draft`);
  }
}
