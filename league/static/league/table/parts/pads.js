// The two pads on which a hand is tapped: by its value, and by its cards.

import { bareHands, deckOf, SUITS, suitOf } from "../rules/hands.js";
import { cardName, handText, rankMark, suitSymbol } from "./cards.js";
import { button, h, kept } from "./dom.js";
import { say } from "./words.js";

/** `onHand` gets the hand in the spelling that is stored. */
export function valuePad(options, onHand) {
  const key = (hand) =>
    button(
      { "data-value": hand.text },
      () => onHand(hand.text),
      handText(hand),
      hand.kind !== "suit" && h("small", null, " ", say(`${hand.kind}_means`)),
    );
  const hands = bareHands(options);
  return h(
    "div",
    { class: `pad value-pad values-${options.deck}`, role: "group", "aria-label": say("values") },
    h("div", { class: "plain-values" }, hands.filter(({ kind }) => kind === "suit").map(key)),
    h("div", { class: "named-values" }, hands.filter(({ kind }) => kind !== "suit").map(key)),
  );
}

export function cardPad(options, used, onCard) {
  const key = (card) =>
    button(
      {
        class: `symbol-${suitSymbol(card, options)}`,
        "data-card": card,
        "aria-label": cardName(card, options),
        disabled: used.includes(card),
      },
      () => onCard(card),
      rankMark(card, options),
    );
  const row = (suit) => {
    const keys = () =>
      deckOf(options.deck)
        .filter((card) => suitOf(card) === suit)
        .map((card) => kept([options, onCard, used.includes(card)], () => key(card)));
    const inputs = [options, onCard, String(used.filter((card) => suitOf(card) === suit))];
    return kept(inputs, () => h("div", { class: `suit-${suit}` }, keys()));
  };
  const attributes = { class: `pad card-pad deck-${options.deck}`, role: "group", "aria-label": say("cards") };
  return h("div", attributes, SUITS.map(row));
}

export const padSwitch = (pads, current, onPad) =>
  h(
    "div",
    { class: `pad-switch pads-${pads.length}`, role: "group", "aria-label": say("enter_by") },
    pads.map((pad) => button({ "data-pad": pad, "aria-pressed": pad === current }, () => onPad(pad), say(pad))),
  );
