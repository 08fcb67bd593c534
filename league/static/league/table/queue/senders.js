// What sends each sheet that this page looks after, by the id of its book.

import { idOf } from "./steps.js";
import { Store, storedBooks } from "./store.js";
import { Sync } from "./sync.js";

export const senders = new Map();
const watchers = new Set();

export const watchSenders = (onChange) => watchers.add(onChange);

function changed() {
  for (const onChange of watchers) onChange();
}

/** Unless the sheet `isShown()`, it is left to other tabs once nothing waits. */
export function lookAfter(sync, isShown = () => false) {
  const { store } = sync;
  senders.get(store.id)?.stop();
  senders.set(store.id, sync);
  store.addEventListener("change", changed);
  sync.addEventListener("change", () => {
    changed();
    if (store.book.queue.length || store.book.start) return;
    if (!isShown()) store.release();
    for (const next of senders.values()) if (next.store.book.start?.after === store.id) next.now();
  });
}

/** Deals of an earlier round go out too, although the table has moved on to its next sheet. */
export function sendWaitingSheets() {
  for (const book of storedBooks().filter((each) => each.queue.length && !senders.has(idOf(each)))) {
    const store = new Store(idOf(book));
    lookAfter(new Sync(store, { follows: () => false }));
    store.claim();
  }
}

const each = (act) => (event) => {
  for (const sync of senders.values()) act(sync, event);
};
const wouldLose = ({ store }) => store.failing && store.book.queue.length;
addEventListener("online", each((sync) => sync.now()));
addEventListener("storage", each(({ store }, { key }) => store.notice(key)));
addEventListener("pagehide", each(({ store }) => store.release()));
addEventListener("beforeunload", (event) => [...senders.values()].some(wouldLose) && event.preventDefault());
