// The table's page: joins the stored sheet, the sender and the screen.

import "../copy.js";
import { keepAwake } from "./device.js";
import { ownPage } from "./own-page.js";
import { h, render } from "./parts/dom.js";
import { clickOnLifting } from "./parts/taps.js";
import { say } from "./parts/words.js";
import { isStarted } from "./queue/draft.js";
import { lookAfter, sendWaitingSheets, senders, watchSenders } from "./queue/senders.js";
import { withGameBefore } from "./queue/starting.js";
import { withQueue } from "./queue/steps.js";
import { bookOf, forgetDoneSheets, groupOf } from "./queue/store.js";
import { AFTER_THE_FRAME_MS } from "./queue/sync.js";
import { openSheet } from "./scorekeeper.js";
import { showWhetherItCounts } from "./screen/counts.js";
import { answer, closeDialog, drawDialog, isOpenAbout, openDialog, stayOffline } from "./screen/dialog.js";
import { entryScreen } from "./screen/entry.js";
import { listenToKeyboard } from "./screen/keyboard.js";
import { askForLineUp } from "./screen/line-up.js";
import { askToStrike, openDealList } from "./screen/mending.js";
import { askToUndo, menu } from "./screen/menu.js";
import { placeList, resultScreen } from "./screen/result.js";
import { crowding } from "./screen/seats.js";
import { mendingBar, topBar } from "./screen/top-bar.js";
import { topicOf } from "./screen/trouble.js";
import { openWarnings, warningButton } from "./screen/warnings.js";

const byId = (id) => document.getElementById(id);
const page = ownPage(drawSoon);
/** The sheets that this page has shown, by the id of their book. */
const keepers = new Map();
let keeper;
let entry;
let asked = null;
let due = false;

const on = {
  menu: () => openDialog(() => menu(keeper, links(), { gameBefore: gameBefore(), lineUp: group() && lineUp })),
  list: () => openDealList(keeper),
  strike: () => askToStrike(keeper, keeper.mending.deal.id),
  undo: () => askToUndo(keeper),
  leave: (click) => stayOffline(keeper)(click),
  confirm: () => openDialog(confirmQuestion),
  rematch() {
    const next = bookOf(keeper.store.book.next);
    if (group() && !(next && withQueue(next).deals.length)) lineUp();
    else show(keeper.nextGame());
  },
};

/** Only a phone that has opened the regulars' own link may choose their players. Any other has a plain rematch. */
const group = () => keeper.table.regulars && groupOf(keeper.table.season)?.members && groupOf(keeper.table.season);
const lineUp = () => askForLineUp(group(), ({ begun }) => show(keeper.goOnWith(begun)));
const links = () => ({ ...page.linksOf(keeper), ...(group() && { rematch: true, regulars: group().page }) });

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

/** The page goes from one game to the next by itself, because without a signal it could load no other. */
function show(opening) {
  const { sheetId } = opening;
  if (!keepers.has(sheetId)) {
    const follows = () => keeper?.store.id === sheetId && !document.hidden;
    keepers.set(sheetId, openSheet({ ...opening, follows }));
    lookAfter(keepers.get(sheetId).sync, () => keeper?.store.id === sheetId);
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
  const { store, table, question, mending } = keeper;
  const own = ofThisTable();
  // That the table's earlier games wait for a signal is no more news than that this one does.
  const others = [...senders.values()].filter((each) => each !== keeper.sync && (each.question || !own.includes(each)));
  render(byId("top-bar"), mending ? mendingBar(keeper, on) : topBar(keeper, own, warningButton(keeper, others), on));
  byId("top-bar").classList.toggle("mending", Boolean(mending));
  render(byId("screen"), keeper.takesEntry ? entry() : resultScreen(keeper, links(), on));
  const layout = keeper.takesEntry ? crowding(table.seats) : "over";
  if (byId("screen").className !== layout) byId("screen").className = layout;
  showWhetherItCounts(table);
  drawDialog();
  page.catchUp(keeper);
  setTimeout(keepAwake, AFTER_THE_FRAME_MS, keeper.isOpen || own.some((each) => each.store.book.queue.length));
  // A question or a warning opens by itself once, and never over a deal that is being tapped.
  const topic = question ? topicOf(question) : store.failing;
  const isTapping = mending || (isStarted(store.draft) && question?.kind !== "doubled");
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
  for (const use of ["click", "keydown"]) addEventListener(use, () => keeper.store.claim(), { capture: true });
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  listenToKeyboard(() => keeper);
  clickOnLifting(byId("screen"));
}

/** A page of regulars shows their tally until its first game. */
export function playOn(opening) {
  const isFirst = !keeper;
  if (isFirst && byId("lobby")) {
    for (const part of document.querySelectorAll("#lobby, .masthead, .colophon, main > .notice")) part.remove();
    for (const part of document.querySelectorAll("[data-at-table]")) part.hidden = false;
    document.body.className = "table-page";
  }
  show(opening);
  if (!isFirst) return;
  watchSenders(drawSoon);
  sendWaitingSheets();
  listen();
  forgetDoneSheets();
}

addEventListener("hashchange", () => page.namedBook() && playOn({ sheetId: page.namedBook() }));
if (page.opening) playOn(page.opening);
else byId("no-sheet")?.removeAttribute("hidden");
