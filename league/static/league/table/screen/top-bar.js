// The bar at the top, which always says where the sheet stands and how much of it still waits.

import { button, classes, h } from "../parts/dom.js";
import { singleTap } from "../parts/taps.js";
import { say } from "../parts/words.js";
import { holdsHands } from "../queue/steps.js";

export function progress({ deals, options, finished, locked, totals_only }) {
  if (finished || totals_only) return say("final_result");
  if (locked) return say("locked_title");
  return say(options.deals ? "deal_of" : "deal_number", { number: deals.length + 1, count: options.deals });
}

function waitingText(queue) {
  const deals = queue.filter(holdsHands).length;
  if (!queue.length) return say("all_sent");
  return say(deals ? "deals_wait" : "changes_wait", { count: deals || queue.length });
}

export function topBar(keeper, on) {
  const { queue } = keeper.store.book;
  const waits = queue.length;
  const signal = !keeper.sync.reachable && `${say("no_signal")} · `;
  return [
    button({ id: "menu" }, on.menu, h("span", { class: "burger" }), h("small", null, say("menu"))),
    h(
      "div",
      null,
      h("h1", null, progress(keeper.table)),
      h("p", { id: "waiting", class: classes({ waits }), "data-count": waits }, signal, waitingText(queue)),
    ),
    button(
      { id: "undo", disabled: !keeper.canUndo, "aria-label": say("undo") },
      singleTap(on.undo),
      h("span", { class: "arrow" }, "↶"),
      h("small", null, say("undo_short")),
    ),
  ];
}

/** `stranded` are the books of other sheets on this phone that still have something waiting. */
export function alerts({ store, sync: { trouble } }, stranded, on) {
  const text = { behind: "alert_behind", gone: "gone_title" }[trouble?.kind] ?? "alert_held";
  return [
    store.failing && h("p", { id: "not-stored", class: "alert" }, say("cannot_store")),
    trouble && button({ id: "trouble", class: "alert" }, on.trouble, say(text)),
    stranded.map(({ page, queue }) =>
      h("a", { class: "alert stranded", href: page }, say("other_sheet", { waiting: waitingText(queue) })),
    ),
  ];
}
