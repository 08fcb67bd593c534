// A sheet that takes no more deals: its winner and places, and what the table can do next.

import { button, classes, h } from "../parts/dom.js";
import { singleTap } from "../parts/taps.js";
import { say } from "../parts/words.js";
import { endsItsRound, nextPlayers, seriesAfter } from "../queue/starting.js";
import { halvesText } from "../rules/hands.js";
import { replay } from "../rules/replay.js";
import { scrolling } from "./deal-list.js";
import { winnerSentence } from "./outcome.js";
import { tokensOf } from "./seats.js";

/** In a token game the place is the seat's, and whoever sits in it has lasted without a hand too. */
function hasPlayed({ first_deal, last_deal, halves, place }, { options, deals }) {
  if (options.scoring === "points") return halves > 0;
  if (deals[0]?.places) return place !== null;
  return deals.length > 0 && (last_deal === null || last_deal >= first_deal);
}

export function placeList(table, shown = (name) => name) {
  const { options, season, regulars, seats } = table;
  const isOver = table.finished || table.totals_only;
  const stints = table.stints.map((stint) =>
    isOver && !hasPlayed(stint, table) ? { ...stint, place: null, idle: true } : stint,
  );
  const inTokens = options.scoring === "tokens" && (season === null || regulars || !isOver) && seats[0].tokens !== null;
  const score = (stint, index) => {
    if (!inTokens) return halvesText(stint.halves);
    return seats[stint.seat].stint === index && seats[stint.seat].status !== "out" && tokensOf(seats[stint.seat]);
  };
  const adds = isOver && !table.voided && table.game?.number > 1;
  const remark = ({ idle, ranked }) =>
    (idle || ranked === false) && h("small", null, " ", say(idle ? "did_not_play" : "filler"));
  const row = ([index, stint]) =>
    h(
      "li",
      { class: classes({ winner: isOver && stint.place === 1 }) },
      h("span", { class: "place" }, stint.place ? `${stint.place}.` : "–"),
      h("span", { class: "name" }, shown(stint.name), remark(stint)),
      h("b", { class: "score" }, !stint.idle && score(stint, index)),
      adds && h("b", { class: "score so-far" }, halvesText((stint.earlier_points ?? 0) * 2 + stint.halves)),
    );
  const rank = ({ place }) => place ?? (isOver ? stints.length + 1 : 0);
  const ranked = [...stints.entries()].sort(([, a], [, b]) => rank(a) - rank(b));
  const hasWinner = isOver && !table.voided && (table.deals.length > 0 || table.totals_only);
  return [
    hasWinner && h("h2", { id: "winner" }, winnerSentence(table)),
    adds && h("p", { class: "columns" }, say("points_and_sum", { count: table.game.number })),
    h("ol", { class: "places" }, ranked.map(row)),
  ];
}

/** From the second game on. */
export function seriesTable(table) {
  const { games, players } = seriesAfter(table) ?? {};
  if (!(games > 1)) return null;
  const ranked = [...players].sort((a, b) => b.wins - a.wins || b.points - a.points);
  const titles = ["games", "wins_title", "points"].map((title) => h("th", { scope: "col" }, say(title)));
  const row = (one) =>
    h("tr", null, h("th", { scope: "row" }, one.name), [one.games, one.wins, halvesText(one.points * 2)].map((value) => h("td", null, value)));
  const title = say(table.regulars ? "tonight_after" : "series_after", { count: games });
  const parts = [h("caption", null, title), h("thead", null, h("tr", null, h("td"), titles)), h("tbody", null, ranked.map(row))];
  return scrolling(title, h("table", { class: "series", id: "series" }, parts));
}

export const lockNote = ({ voided, confirmed, locked }) =>
  locked && h("p", { class: "notice" }, say(voided ? "voided" : confirmed ? "confirmed" : "locked"));

/** `links` has those that the sheet allows; `on` has the handlers. */
export function resultScreen(keeper, links, on) {
  const { table } = keeper;
  const waits = keeper.store.book.queue.length > 0;
  const toConfirm = table.finished && !table.locked;
  const hasPlayers = links.regulars || nextPlayers(table).length > 1;
  const goesOn = table.finished && !table.voided && links.rematch && !endsItsRound(table) && hasPlayers;
  const isDue = goesOn && Boolean(table.game);
  const confirmFirst = toConfirm && table.season !== null && !table.regulars && !isDue;
  const onward = isDue ? say("on_to_game", { number: table.game.number + 1 }) : say(table.regulars ? "next_game" : "rematch");
  const link = (id, href) => h("a", { id, class: "button", href, onclick: on.leave }, say(id));
  const act = (id, primary, handle, text = say(id)) => button({ id, class: classes({ primary }) }, singleTap(handle), text);
  const actions = [
    toConfirm && !table.regulars && act("confirm", confirmFirst, on.confirm),
    goesOn && act("rematch", !confirmFirst, on.rematch, onward),
  ];
  // What was locked is the server's sheet: totals with deals that still wait were never confirmed.
  const isLeftOut = waits && keeper.store.book.base.locked;
  const server = keeper.question?.server;
  const shown = isLeftOut ? server && replay(server) : table;
  return h(
    "div",
    { class: "result" },
    shown && [placeList(shown), lockNote(shown)],
    isLeftOut && h("p", { class: "notice error" }, say("not_in_result")),
    toConfirm && keeper.store.book.unconfirmed && h("p", { class: "notice error" }, say("confirm_anew")),
    table.finished && table.game?.count > 1 && endsItsRound(table) && h("p", { id: "round-over" }, say("round_over")),
    waits && !isLeftOut && !keeper.sync.reachable && h("p", { class: "notice" }, say("goes_out_later")),
    h(
      "div",
      { class: "stack" },
      confirmFirst ? actions : actions.reverse(),
      links.next &&
        table.locked &&
        !waits &&
        !isDue &&
        h("a", { id: "next", class: "button primary", href: links.next }, say("where_next")),
      toConfirm &&
        !table.playedOut &&
        button({ id: "resume" }, singleTap(() => keeper.announce("resume")), say("resume")),
      links.regulars && link("to_regulars", links.regulars),
    ),
    seriesTable(table),
    links.found && table.finished && !table.voided && !table.season && !waits && h("div", { class: "stack" }, link("found", links.found)),
  );
}
