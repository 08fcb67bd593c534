// A sheet that takes no more deals: its winner and places, and what the table can do next.

import { button, classes, h } from "../parts/dom.js";
import { singleTap } from "../parts/taps.js";
import { say } from "../parts/words.js";
import { halvesText } from "../rules/hands.js";
import { replay } from "../rules/replay.js";
import { winnerSentence } from "./outcome.js";
import { tokensOf } from "./seats.js";

/** In a token game the place is the seat's, and whoever sits in it has lasted without a hand too. */
function hasPlayed({ first_deal, last_deal, halves }, { options, deals }) {
  if (options.scoring === "points") return halves > 0;
  return deals.length > 0 && (last_deal === null || last_deal >= first_deal);
}

export function placeList(table) {
  const { options, season, seats } = table;
  const isOver = table.finished || table.totals_only;
  const stints = table.stints.map((stint) =>
    isOver && !hasPlayed(stint, table) ? { ...stint, place: null, idle: true } : stint,
  );
  const inTokens = options.scoring === "tokens" && (season === null || !isOver);
  const score = (stint, index) => {
    if (!inTokens) return halvesText(stint.halves);
    return seats[stint.seat].stint === index && seats[stint.seat].status !== "out" && tokensOf(seats[stint.seat]);
  };
  const remark = ({ idle, ranked }) =>
    (idle || ranked === false) && h("small", null, " ", say(idle ? "did_not_play" : "filler"));
  const row = ([index, stint]) =>
    h(
      "li",
      { class: classes({ winner: isOver && stint.place === 1 }) },
      h("span", { class: "place" }, stint.place ? `${stint.place}.` : "–"),
      h("span", { class: "name" }, stint.name, remark(stint)),
      h("b", { class: "score" }, !stint.idle && score(stint, index)),
    );
  const rank = ({ place }) => place ?? (isOver ? stints.length + 1 : 0);
  const ranked = [...stints.entries()].sort(([, a], [, b]) => rank(a) - rank(b));
  const hasWinner = isOver && !table.voided && (table.deals.length > 0 || table.totals_only);
  return [
    hasWinner && h("h2", { id: "winner" }, winnerSentence(table)),
    h("ol", { class: "places" }, ranked.map(row)),
  ];
}

export const lockNote = ({ voided, confirmed, locked }) =>
  locked && h("p", { class: "notice" }, say(voided ? "voided" : confirmed ? "confirmed" : "locked"));

/** `links` has `next` and `rematch` where the sheet allows them; `on` has the handlers. */
export function resultScreen(keeper, links, on) {
  const { table } = keeper;
  const waits = keeper.store.book.queue.length > 0;
  const toConfirm = table.finished && !table.locked;
  const confirmFirst = toConfirm && table.season !== null;
  const act = (id, primary, handle) =>
    button({ id, class: classes({ primary }), disabled: waits }, singleTap(handle), say(id));
  const actions = [
    toConfirm && act("confirm", confirmFirst, on.confirm),
    table.finished && links.rematch && act("rematch", !confirmFirst, on.rematch),
  ];
  // What was locked is the server's sheet: totals with deals that still wait were never confirmed.
  const isLeftOut = waits && table.locked;
  const server = keeper.question?.server;
  const shown = isLeftOut ? server && replay(server) : table;
  return h(
    "div",
    { class: "result" },
    shown && [placeList(shown), lockNote(shown)],
    isLeftOut && h("p", { class: "notice error" }, say("not_in_result")),
    waits && toConfirm && h("p", { class: "notice" }, say("wait_to_confirm")),
    h(
      "div",
      { class: "stack" },
      confirmFirst ? actions : actions.reverse(),
      links.next &&
        table.locked &&
        h("a", { id: "next", class: "button primary", href: links.next }, say("where_next")),
      toConfirm &&
        !table.playedOut &&
        button({ id: "resume" }, singleTap(() => keeper.announce("resume")), say("resume")),
    ),
  );
}
