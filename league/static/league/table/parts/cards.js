// How cards and hands are shown.

import { halvesText, rankOf, suitOf } from "../rules/hands.js";
import { h } from "./dom.js";
import { symbol } from "./symbols.js";
import { faces, say } from "./words.js";

export function cardName(card, options) {
  const { suits, ranks } = faces[options.faces];
  return `${suits[suitOf(card)]} ${ranks[rankOf(card)]}`;
}

export const suitSymbol = (card, options) => `${options.faces}-${suitOf(card)}`;
export const rankMark = (card, options) => faces[options.faces].marks[rankOf(card)];

export const smallCards = (cards, options) =>
  cards.map((card) =>
    h(
      "span",
      { class: "playing-card", role: "img", "aria-label": cardName(card, options) },
      symbol(suitSymbol(card, options)),
      rankMark(card, options),
    ),
  );

export const handText = (hand) => (["hosn", "feuer"].includes(hand.kind) ? say(hand.kind) : halvesText(hand.halves));
