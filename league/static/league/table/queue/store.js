// What the phone keeps of a sheet, under the sheet's lasting id, so that a replaced link finds it again.
// Of several tabs only the one last used writes and sends; the others follow what it stores.

import { BROWSER } from "./doors.js";
import { idOf, newBook, newId } from "./steps.js";

// A later release that changes what is stored raises this, and converts what it finds.
// A book of format 1 only lacks parts, which start empty.
const FORMAT = 2;
const BOOK_KEY = /^hosnobe\/(.+)\/book$/;
const GROUP_KEY = /^hosnobe\/regulars\//;
const KEEP_DONE_MS = 7 * 24 * 60 * 60 * 1000;

/** A browser may forbid storage, and then even looking at it throws. */
function attempt(doors, use) {
  try {
    return use(doors.storage);
  } catch {
    return null;
  }
}

const remove = (doors, key) => attempt(doors, (storage) => storage.removeItem(key));

function write(doors, key, value) {
  // The format stands first, so that a tap need not parse a whole sheet to learn it.
  const stored = attempt(doors, (storage) => /^{"format":(\d+)/.exec(storage.getItem(key)));
  if (stored?.[1] > FORMAT) return false;
  return attempt(doors, (storage) => storage.setItem(key, JSON.stringify({ format: FORMAT, value })) ?? true) ?? false;
}

function valueAt(doors, key) {
  const stored = attempt(doors, (storage) => JSON.parse(storage.getItem(key)));
  return stored?.format <= FORMAT ? stored.value : null;
}

export const preferredPad = (doors = BROWSER) => valueAt(doors, "hosnobe/pad");
export const preferPad = (pad, doors = BROWSER) => write(doors, "hosnobe/pad", pad);

function valuesAt(doors, pattern) {
  const keys = attempt(doors, Object.keys) ?? [];
  return keys.filter((key) => pattern.test(key)).map((key) => valueAt(doors, key)).filter(Boolean);
}

/** The books of all sheets on this phone, the one last opened first. */
export const storedBooks = (doors = BROWSER) => valuesAt(doors, BOOK_KEY).sort((a, b) => b.opened - a.opened);

/** The regulars whose link this phone has opened. A new link takes the old one's place. */
export const storedGroups = (doors = BROWSER) => valuesAt(doors, GROUP_KEY);
export const groupOf = (slug, doors = BROWSER) => valueAt(doors, `hosnobe/regulars/${slug}`);
export const keepGroup = (group, doors = BROWSER) => write(doors, `hosnobe/regulars/${group.slug}`, group);

export function forgetGroup(slug, doors = BROWSER) {
  remove(doors, `hosnobe/regulars/${slug}`);
  for (const book of storedBooks(doors)) if (book.base.season === slug) forgetBook(book, doors);
}

function forgetBook(book, doors) {
  for (const part of ["book", "draft", "tab"]) remove(doors, `hosnobe/${idOf(book)}/${part}`);
}

// By doors and id. Where storage fails, a book is only here.
const openStores = new WeakMap();

export function bookOf(id, doors = BROWSER) {
  const store = openStores.get(doors)?.get(id);
  return store?.failing ? store.book : valueAt(doors, `hosnobe/${id}/book`);
}

/** Outside a league or tournament, few tables trouble to confirm a finished game. */
const isDone = ({ locked, finished, season, regulars }) => locked || (finished && (!season || regulars));

export function forgetDoneSheets(after = KEEP_DONE_MS, doors = BROWSER) {
  const books = storedBooks(doors);
  for (const book of books) {
    const { base, queue, opened } = book;
    const isNeeded = queue.length || books.some(({ start }) => start?.after === idOf(book));
    if (isDone(base) && !isNeeded && doors.clock.now() - opened >= after) forgetBook(book, doors);
  }
}

/** Fires `change` for every change, and `claim` when this tab takes over. */
export class Store extends EventTarget {
  book = null;
  draft = null;
  #prefix;
  #tab = newId();
  #unsaved = new Set();

  constructor(sheetId, doors = BROWSER) {
    super();
    Object.assign(this, { id: sheetId, doors });
    openStores.set(doors, (openStores.get(doors) ?? new Map()).set(sheetId, this));
    this.#prefix = `hosnobe/${sheetId}/`;
    this.#load();
  }

  /** Whether a reload would lose something. */
  get failing() {
    return this.#unsaved.size > 0;
  }

  get isMine() {
    return this.failing || [this.#tab, null].includes(this.#read("tab"));
  }

  /** To be told the `key` that another tab has written. */
  notice(key) {
    if (!key?.startsWith(this.#prefix)) return;
    // The tab that wrote had not yet seen that this one has taken over.
    if (this.#read("tab") === this.#tab) this.#save("book");
    else this.#load();
    this.dispatchEvent(new Event("change"));
  }

  claim() {
    if (this.failing || this.#read("tab") === this.#tab) return;
    const key = `${this.#prefix}tab`;
    if (!write(this.doors, key, this.#tab)) remove(this.doors, key);
    this.#load();
    this.dispatchEvent(new Event("claim"));
    this.dispatchEvent(new Event("change"));
  }

  /** A tab that was frozen in the background may have missed what another one stored. */
  catchUp() {
    if (this.#read("tab") !== this.#tab) this.#load();
  }

  release() {
    if (this.isMine) remove(this.doors, `${this.#prefix}tab`);
  }

  /** Takes a new `book`, a new `draft`, or both. They are stored apart, so that a tap writes little. */
  set(parts) {
    Object.assign(this, parts);
    for (const part of new Set([...Object.keys(parts), ...this.#unsaved])) this.#save(part);
    this.dispatchEvent(new Event("change"));
  }

  #read(part) {
    return valueAt(this.doors, this.#prefix + part);
  }

  #save(part) {
    const saved = () => write(this.doors, this.#prefix + part, this[part]);
    const savedAfterMakingRoom = () => {
      forgetDoneSheets(0, this.doors);
      return saved();
    };
    if (saved() || savedAfterMakingRoom()) this.#unsaved.delete(part);
    else this.#unsaved.add(part);
  }

  #load() {
    if (this.failing) return;
    const stored = this.#read("book");
    if (stored) this.book = { ...newBook(), ...stored };
    this.draft = this.#read("draft");
  }
}
