// The bar at the top, which always says where the sheet stands and how much of it still waits.

import { button, classes, h, kept } from "../parts/dom.js";
import { singleTap } from "../parts/taps.js";
import { say } from "../parts/words.js";
import { holdsHands } from "../queue/steps.js";

export function progress({ deals, options, finished, locked, totals_only }) {
  if (finished || totals_only) return say("final_result");
  if (locked) return say("locked_title");
  return say(options.deals ? "deal_of" : "deal_number", { number: deals.length + 1, count: options.deals });
}

export function waitingText(queue) {
  const deals = queue.filter(holdsHands).length;
  if (!queue.length) return say("all_sent");
  return say(deals ? "deals_wait" : "changes_wait", { count: deals || queue.length });
}

export function topBar(keeper, warning, on) {
  const { table, canUndo, store, sync } = keeper;
  const { queue } = store.book;
  const waiting = { id: "waiting", class: classes({ waits: queue.length }), "data-count": queue.length };
  const status = () =>
    h(
      "div",
      { class: classes({ status: true, warned: warning }) },
      h("div", { id: "alerts", role: "alert" }, warning),
      h("h1", null, progress(table)),
      h("p", waiting, !sync.reachable && h("span", null, say("no_signal"), " · "), waitingText(queue)),
    );
  const undo = () =>
    button(
      { id: "undo", disabled: !canUndo, "aria-label": say("undo") },
      singleTap(on.undo),
      h("span", { class: "arrow" }, "↶"),
      h("small", null, say("undo_short")),
    );
  return [
    kept([], () => button({ id: "menu" }, on.menu, h("span", { class: "burger" }), h("small", null, say("menu")))),
    kept([table, sync.reachable, warning], () => h("div", null, status())),
    kept([canUndo], undo),
  ];
}
