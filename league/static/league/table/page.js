// The table's page: joins the stored sheet, the sender and the screen.

import { keepAwake } from "./device.js";
import { ownPage } from "./own-page.js";
import { h, render } from "./parts/dom.js";
import { clickOnLifting } from "./parts/taps.js";
import { say } from "./parts/words.js";
import { isStarted } from "./queue/draft.js";
import { withGameBefore } from "./queue/starting.js";
import { idOf } from "./queue/steps.js";
import { bookOf, forgetLockedSheets, Store, storedBooks } from "./queue/store.js";
import { AFTER_THE_FRAME_MS, Sync } from "./queue/sync.js";
import { openSheet } from "./scorekeeper.js";
import { showWhetherItCounts } from "./screen/counts.js";
import { answer, closeDialog, drawDialog, isOpenAbout, openDialog } from "./screen/dialog.js";
import { entryScreen } from "./screen/entry.js";
import { listenToKeyboard } from "./screen/keyboard.js";
import { askToUndo, menu } from "./screen/menu.js";
import { placeList, resultScreen } from "./screen/result.js";
import { crowding } from "./screen/seats.js";
import { topBar } from "./screen/top-bar.js";
import { topicOf } from "./screen/trouble.js";
import { openWarnings, warningButton } from "./screen/warnings.js";

const byId = (id) => document.getElementById(id);
const page = ownPage(drawSoon);
/** By the id of their book: the sheets that this page has shown, and what sends each sheet that it looks after. */
const keepers = new Map();
const senders = new Map();
let keeper;
let entry;
let asked = null;
let due = false;

const on = {
  menu: () => openDialog(() => menu(keeper, page.linksOf(keeper), { gameBefore: gameBefore() })),
  undo: () => askToUndo(keeper),
  confirm: () => openDialog(confirmQuestion),
  rematch: () => show(keeper.nextGame()),
};

function gameBefore() {
  const { after } = keeper.store.book;
  return after && bookOf(after) && (() => show({ sheetId: after }));
}

function confirmQuestion() {
  const agree = answer({ id: "agree", class: "primary" }, () => keeper.confirm(), say("all_agree"));
  const places = placeList(keeper.table).slice(1);
  const body = [h("p", null, say("confirm_means")), places, h("div", { class: "stack" }, agree)];
  return keeper.table.finished && { title: say("confirm"), dismiss: "cancel", body };
}

function lookAfter(sync) {
  const { store } = sync;
  senders.get(store.id)?.stop();
  senders.set(store.id, sync);
  store.addEventListener("change", drawSoon);
  sync.addEventListener("change", () => {
    drawSoon();
    if (store.book.queue.length || store.book.start) return;
    if (sync !== keeper.sync) store.release();
    for (const next of senders.values()) if (next.store.book.start?.after === store.id) next.now();
  });
}

/** Deals of an earlier round go out too, although the table has moved on to its next sheet. */
function sendOtherSheets() {
  for (const book of storedBooks().filter((each) => each.queue.length && !senders.has(idOf(each)))) {
    const store = new Store(idOf(book));
    lookAfter(new Sync(store, { follows: () => false }));
    store.claim();
  }
}

/** The page goes from one game to the next by itself, because without a signal it could load no other. */
function show(opening) {
  const { sheetId } = opening;
  if (!keepers.has(sheetId)) {
    const follows = () => keeper?.store.id === sheetId && !document.hidden;
    keepers.set(sheetId, openSheet({ ...opening, follows }));
    lookAfter(keepers.get(sheetId).sync);
  }
  keeper = keepers.get(sheetId);
  entry = entryScreen(keeper);
  closeDialog();
  render(byId("screen"), []);
  keeper.store.claim();
  keeper.store.set({ book: withGameBefore(keeper.store) });
  page.turnTo(keeper);
  draw();
  keeper.sync.now();
}

/** The senders of the shown game and of those that led to it. */
function ofThisTable({ id, book } = keeper.store) {
  const before = senders.get(book.after);
  return [senders.get(id), ...(before ? ofThisTable(before.store) : [])];
}

function draw() {
  const { store, table, question } = keeper;
  const own = ofThisTable();
  // That the table's earlier games wait for a signal is no more news than that this one does.
  const others = [...senders.values()].filter((each) => each !== keeper.sync && (each.question || !own.includes(each)));
  render(byId("top-bar"), topBar(keeper, own, warningButton(keeper, others), on));
  render(byId("screen"), keeper.isOpen ? entry() : resultScreen(keeper, page.linksOf(keeper), on));
  const layout = keeper.isOpen ? crowding(table.seats) : "over";
  if (byId("screen").className !== layout) byId("screen").className = layout;
  showWhetherItCounts(table);
  drawDialog();
  page.catchUp(keeper);
  setTimeout(keepAwake, AFTER_THE_FRAME_MS, keeper.isOpen || own.some((each) => each.store.book.queue.length));
  // A question or a warning opens by itself once, and never over a deal that is being tapped.
  const topic = question ? topicOf(question) : store.failing;
  const isTapping = isStarted(store.draft) && question?.kind !== "doubled";
  if (!topic || isOpenAbout(topic)) asked = topic;
  else if (topic !== asked && !isTapping && !document.querySelector("dialog[open]")) {
    asked = topic;
    openWarnings(keeper, others);
  }
}

// One change of the queue comes with several events, and is drawn once.
function drawSoon() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

function wake() {
  if (document.hidden) return;
  keeper.store.claim();
  keeper.sync.now();
}

function listen() {
  const each = (act) => (event) => {
    for (const sync of senders.values()) act(sync, event);
  };
  const wouldLose = ({ store }) => store.failing && store.book.queue.length;
  for (const use of ["click", "keydown"]) addEventListener(use, () => keeper.store.claim(), { capture: true });
  addEventListener("online", each((sync) => sync.now()));
  addEventListener("storage", each(({ store }, { key }) => store.notice(key)));
  addEventListener("pagehide", each(({ store }) => store.release()));
  addEventListener("beforeunload", (event) => [...senders.values()].some(wouldLose) && event.preventDefault());
  addEventListener("hashchange", () => page.namedBook() && show({ sheetId: page.namedBook() }));
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  listenToKeyboard(() => keeper);
  clickOnLifting(byId("screen"));
}

if (page.opening) {
  show(page.opening);
  sendOtherSheets();
  listen();
  forgetLockedSheets();
} else byId("no-sheet").hidden = false;
