// The seats: who sits there, how they stand, and what they hold in the deal at hand.

import { handText, smallCards } from "../parts/cards.js";
import { classes, h, kept } from "../parts/dom.js";
import { shortNameAt } from "../parts/short-names.js";
import { symbol, wave } from "../parts/symbols.js";
import { say } from "../parts/words.js";
import { halvesText, handIn, SITS_OUT } from "../rules/hands.js";

const MOST_COINS_IN_A_ROW = 3;
const FAULT_MARKS = { missing_hand: "hand_missing", knocker_invalid: "check_knocker" };

export function tokensOf({ status, tokens }) {
  if (status === "swimming") {
    return h("span", { class: "swims", role: "img", "aria-label": say("swimming") }, wave, wave);
  }
  const coins = tokens > MOST_COINS_IN_A_ROW ? [symbol("coin"), tokens] : Array(tokens).fill(symbol("coin"));
  return h("span", { class: "coins", role: "img", "aria-label": say("tokens", { count: tokens }) }, coins);
}

/** What the round's games before this one have given. */
export const earlierPoints = ({ earlier_points = 0 }, { game }) =>
  game?.number > 1 && h("small", { class: "earlier" }, `${halvesText(earlier_points * 2)} ${say("points_short")}`);

function standing(player, isPast) {
  if (player.tokens === null) {
    return !isPast && [h("span", { class: "total" }, halvesText(player.halves)), h("small", null, say("points_short"))];
  }
  return player.status === "out" ? h("span", null, say("place", { place: player.place })) : tokensOf(player);
}

function absence(player, table) {
  if (player.first_deal > table.deals.length + 1) return say("from_deal", { number: player.first_deal });
  return say(player.tokens === null ? "has_left" : "out");
}

/** On a points sheet: whether the player leads, or else by how much they trail. */
function gap({ halves }, { options, stints }) {
  const most = Math.max(...stints.map((stint) => stint.halves));
  if (options.scoring !== "points" || !most) return null;
  return halves === most ? h("b", { class: "leads" }, say("leads")) : h("span", { class: "gap" }, `−${halvesText(most - halves)}`);
}

/** Stands where the next hand will, until that is tapped. */
function lastHand({ seat, first_deal }, { deals }) {
  const last = deals.at(-1);
  if (!last?.read[seat] || first_deal > last.number) return null;
  const hand = handText(last.read[seat]);
  return h("span", { class: classes({ "last-hand": true, word: hand.length > 3 }), role: "img", "aria-label": say("had_last", { hand }) }, `(${hand})`);
}

/** One line for what matters most about the seat just now. */
function note(player, table, { cards, fault, pays, knocked, text, isPast }) {
  if (fault) return h("b", null, say(FAULT_MARKS[fault.code] ?? "check_hand"));
  if (player.status === "out") return absence(player, table);
  if (text === SITS_OUT) return say("sits_out");
  const marks = [pays && say("pays"), knocked && say("knocks")].filter(Boolean);
  if (marks.length) return h("b", null, marks.join(", "));
  if (cards.length) return smallCards(cards, table.options);
  // Both words do not fit, and the waves show a swimmer anyway.
  const state = table.dealer === player.seat ? "deals" : player.status === "swimming" && "swimming";
  return [!isPast && gap(player, table), state && h("span", { class: "mark" }, say(state))];
}

/** `entry` has the seat's part of the deal at hand, which `isPast` while it is mended. `onclick` makes a button. */
export function seatTile(player, table, entry = {}) {
  const { text, typed, begun = [], current, fault, pays, onclick, isPast } = entry;
  const hand = begun.length || typed ? null : handIn(text, table.options);
  const value = typed || (hand ? handText(hand) : text && !begun.length && (text === SITS_OUT ? "–" : text));
  const isOut = player.status === "out";
  const attributes = {
    class: `seat ${classes({ out: isOut, faulty: fault, pays })}`,
    "data-seat": player.seat,
    ...(onclick && { type: "button", onclick, disabled: isOut, "aria-current": Boolean(current) }),
  };
  const face = h(
    "span",
    { class: "face" },
    kept([player], () => h("span", { class: "name" }, shortNameAt(table, player.name))),
    kept([player], () => h("span", { class: "standing" }, standing(player, isPast), earlierPoints(player, table))),
    (!value && !begun.length && !isPast && !isOut && lastHand(player, table)) ||
      h("span", { class: classes({ value: true, word: value?.length > 3, long: !typed && value?.length > 5 }) }, value),
    h("span", { class: "note" }, note(player, table, { ...entry, cards: hand?.cards ?? begun })),
  );
  return h(onclick ? "button" : "div", attributes, face);
}

/** Classes, because `:has()` in the style sheet would be worked out again at every tap. */
export const crowding = ({ length }) => classes({ many: length > 6, most: length > 9 });

export const seatGrid = (tiles) => h("div", { class: `seats seats-${tiles.length} ${crowding(tiles)}` }, tiles);
