// The bar at the top, which always says where the sheet stands and how much of it still waits.

import { button, classes, h, kept } from "../parts/dom.js";
import { singleTap } from "../parts/taps.js";
import { say } from "../parts/words.js";
import { holdsHands } from "../queue/steps.js";

/** `byPlaces`: the game is not entered deal by deal. */
export function progress({ deals, options, finished, locked, totals_only, game }, byPlaces = false) {
  if (game?.count > 1 && !totals_only && (finished || !locked)) {
    const which = say("game_of", game);
    return finished || byPlaces ? which : [which, " ", h("span", null, say("deal_number", { number: deals.length + 1 }))];
  }
  if (finished || totals_only) return say("final_result");
  if (locked) return say("locked_title");
  if (byPlaces) return say("the_places");
  return say(options.deals ? "deal_of" : "deal_number", { number: deals.length + 1, count: options.deals });
}

export function waitingText(queue) {
  const deals = queue.filter(holdsHands).length;
  if (deals && queue.every(({ entry }) => !entry || entry.places)) return say("games_wait", { count: deals });
  if (!queue.length) return say("all_sent");
  return say(deals ? "deals_wait" : "changes_wait", { count: deals || queue.length });
}

const tool = (id, handle, sign, text, attributes) =>
  button({ id, ...attributes }, singleTap(handle), sign, h("small", null, say(text)));
const sign = (text) => h("span", { class: "arrow", "aria-hidden": true }, text);

export function mendingBar(keeper, on) {
  const { inserts, deal } = keeper.mending;
  return [
    !inserts && tool("strike", on.strike, sign("✂"), "strike_short", { "aria-label": say("strike_deal", deal) }),
    h("div", null, h("div", { class: "status" }, h("h1", null, say(inserts ? "insert_deal" : "mend_deal", deal)))),
    tool("stop-mending", () => keeper.stopMending(), sign("✕"), "cancel"),
  ];
}

/** `senders` are those of this game and of the ones before it. */
export function topBar(keeper, senders, warning, on) {
  const { table, canUndo } = keeper;
  const queue = senders.flatMap(({ store }) => store.book.queue);
  const reachable = senders.every((each) => each.reachable || (each !== keeper.sync && !each.store.book.queue.length));
  const byPlaces = keeper.pad === "places";
  const waiting = { id: "waiting", class: classes({ waits: queue.length }), "data-count": queue.length };
  const status = () =>
    h(
      "div",
      { class: classes({ status: true, warned: warning }) },
      h("div", { id: "alerts", role: "alert" }, warning),
      h("h1", null, progress(table, byPlaces)),
      h("p", waiting, !reachable && h("span", null, say("no_signal"), " · "), waitingText(queue)),
    );
  return [
    kept([], () => button({ id: "menu" }, on.menu, h("span", { class: "burger" }), h("small", null, say("menu")))),
    kept([table, reachable, warning, queue.length, byPlaces], () => h("div", null, status())),
    kept([], () => tool("list", on.list, sign("✎"), "list_short", { "aria-label": say("list_and_mend") })),
    kept([canUndo], () => tool("undo", on.undo, sign("↶"), "undo_short", { disabled: !canUndo, "aria-label": say("undo") })),
  ];
}
