// The table's page: joins the stored sheet, the sender and the screen.

import { keepAwake, keepForOffline } from "./device.js";
import { h, render } from "./parts/dom.js";
import { clickOnLifting } from "./parts/taps.js";
import { say } from "./parts/words.js";
import { ask } from "./queue/api.js";
import { isStarted } from "./queue/draft.js";
import { eventStep, requestFor } from "./queue/steps.js";
import { forgetLockedSheets, Store, storedBooks } from "./queue/store.js";
import { AFTER_THE_FRAME_MS, Sync } from "./queue/sync.js";
import { openSheet } from "./scorekeeper.js";
import { showWhetherItCounts } from "./screen/counts.js";
import { answer, drawDialog, isOpenAbout, openDialog, tell } from "./screen/dialog.js";
import { entryScreen } from "./screen/entry.js";
import { listenToKeyboard } from "./screen/keyboard.js";
import { askToUndo, menu } from "./screen/menu.js";
import { placeList, resultScreen } from "./screen/result.js";
import { crowding } from "./screen/seats.js";
import { topBar } from "./screen/top-bar.js";
import { topicOf } from "./screen/trouble.js";
import { openWarnings, warningButton } from "./screen/warnings.js";

const byId = (id) => document.getElementById(id);
const { state, links } = JSON.parse(byId("table-sheet").textContent);

/** Deals of an earlier round go out too, although the table has moved on to its next sheet. */
function sendOtherSheets(sheetId, onChange) {
  const books = storedBooks().filter(({ base, queue }) => base.sheet !== sheetId && queue.length);
  return books.map(({ base, api }) => {
    const store = new Store(base.sheet);
    const sync = new Sync(store, { api, follows: () => false });
    sync.addEventListener("change", () => {
      if (!store.book.queue.length) store.release();
      onChange();
    });
    store.claim();
    return sync;
  });
}

/** Confirming and a rematch do not wait in the queue: they need the server's word there and then. */
async function askNow(sync, title, { path, ...request }) {
  const reply = await ask(links.api + path, request);
  if (!reply || reply.body.errors) tell(say(title), reply?.body.errors[0].message ?? say("needs_signal"));
  sync.now();
  return reply?.body;
}

function confirmQuestion({ table, store, sync }) {
  const request = requestFor({ base: store.book.base, queue: [eventStep("confirm")] });
  const agree = answer({ id: "agree", class: "primary" }, () => askNow(sync, "confirm", request), say("all_agree"));
  const body = [h("p", null, say("confirm_means")), placeList(table).at(-1), h("div", { class: "stack" }, agree)];
  return () => ({ title: say("confirm"), dismiss: "cancel", body });
}

function start(sheetId) {
  const keeper = openSheet({
    state,
    sheetId,
    api: links.api,
    page: location.pathname,
    follows: () => !document.hidden,
  });
  const { store, sync } = keeper;
  const on = {
    menu: () => openDialog(() => menu(keeper, links)),
    undo: () => askToUndo(keeper),
    confirm: () => openDialog(confirmQuestion(keeper)),
    async rematch() {
      const started = await askNow(sync, "rematch", { method: "POST", path: "/rematch" });
      if (started?.key) location.assign(`../${started.key}/`);
    },
  };
  const entry = entryScreen(keeper);
  const others = sendOtherSheets(sheetId, () => draw());
  let asked = null;

  function draw() {
    render(byId("top-bar"), topBar(keeper, warningButton(keeper, others), on));
    render(byId("screen"), keeper.isOpen ? entry() : resultScreen(keeper, links, on));
    const layout = keeper.isOpen ? crowding(keeper.table.seats) : "over";
    if (byId("screen").className !== layout) byId("screen").className = layout;
    showWhetherItCounts(keeper.table);
    drawDialog();
    setTimeout(keepAwake, AFTER_THE_FRAME_MS, keeper.isOpen || store.book.queue.length > 0);
    // A question or a warning opens by itself once, and never over a deal that is being tapped.
    const { question } = keeper;
    const topic = question ? topicOf(question) : store.failing;
    const isTapping = isStarted(store.draft) && question?.kind !== "doubled";
    if (!topic || isOpenAbout(topic)) asked = topic;
    else if (topic !== asked && !isTapping && !document.querySelector("dialog[open]")) {
      asked = topic;
      openWarnings(keeper, others);
    }
  }

  // One change of the queue comes with several events, and is drawn once.
  let due = false;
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
    store.claim();
    sync.now();
  }

  for (const source of [store, sync]) source.addEventListener("change", drawSoon);
  for (const use of ["click", "keydown"]) addEventListener(use, () => store.claim(), { capture: true });
  for (const each of [sync, ...others]) {
    addEventListener("online", () => each.now());
    addEventListener("storage", ({ key }) => each.store.notice(key));
  }
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  addEventListener("pagehide", () => store.release());
  addEventListener("beforeunload", (event) => store.failing && store.book.queue.length && event.preventDefault());
  listenToKeyboard(keeper);
  clickOnLifting(byId("screen"));
  draw();
  sync.now();
  forgetLockedSheets();
  keepForOffline(links.worker);
}

// A link that has been replaced comes without a state, but what this phone holds must stay within reach.
const sheetId = state?.sheet ?? storedBooks().find(({ page }) => page === location.pathname)?.base.sheet;
if (sheetId) start(sheetId);
else byId("no-sheet").hidden = false;
