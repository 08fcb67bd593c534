// Offers the sheets and the regulars that this phone knows, and sends the deals that wait on it.

import { h, render } from "./table/parts/dom.js";
import { holdsHands, idOf, withQueue } from "./table/queue/steps.js";
import { storedBooks, storedGroups } from "./table/queue/store.js";

const MOST_AT_REST = 3;
const holder = document.getElementById("on-this-phone");
// On a page of regulars: `only` their games, which that page can show by itself.
const { only, ...words } = holder?.dataset ?? {};
let senders = new Map();

/** A season's sheet is done with once it is confirmed, any other once it is finished. */
function isUnderWay({ base, next }) {
  if (base.locked || next || (base.regulars && !base.deals.length)) return false;
  return !base.finished || Boolean(base.season && !base.regulars);
}

function status(book) {
  const { queue } = book;
  const count = queue.filter(holdsHands).length;
  if (!queue.length) return words.sent;
  const waits = count > 1 ? words.dealsWait.replace("#", count) : count ? words.dealWaits : words.changeWaits;
  return senders.get(idOf(book))?.question ? `${waits}. ${words.asks}` : waits;
}

function offer(book) {
  const names = withQueue(book).stints.map(({ name }) => name);
  const day = new Date(book.opened).toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "long" });
  return h(
    "li",
    { "data-waiting": book.queue.length },
    h("span", null, names.join(", "), h("small", null, `${day} · `, h(book.queue.length ? "b" : "span", null, status(book)))),
    h("a", { class: "button primary", href: only ? `#${idOf(book)}` : book.page }, words.goOn),
  );
}

// What has been offered stays, so that a table sees its deals go out.
const offered = new Set();

function draw() {
  if (!holder.isConnected) return;
  const books = storedBooks().filter(({ page, base }) => page && (!only || base.season === only));
  const wanted = [...books.filter(({ queue }) => queue.length), ...books.filter(isUnderWay).slice(0, MOST_AT_REST)];
  for (const book of wanted) offered.add(idOf(book));
  const groups = only ? [] : storedGroups();
  const rows = [
    ...books.filter((book) => offered.has(idOf(book))).map(offer),
    ...groups.map(({ name, page }) => h("li", null, h("span", null, name), h("a", { class: "button", href: page }, words.regulars))),
  ];
  holder.hidden = !rows.length;
  render(holder.querySelector("ul"), rows);
}

async function look() {
  // A page of regulars may have become a table's.
  if (!holder) return;
  draw();
  if (!storedBooks().some(({ queue }) => queue.length)) return;
  const sending = await import("./table/queue/senders.js");
  ({ senders } = sending);
  sending.watchSenders(draw);
  sending.sendWaitingSheets();
}

look();
addEventListener("pageshow", look);
