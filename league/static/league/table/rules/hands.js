// A hand's value, and reading a hand as it is entered. The copy of league/rules/hands.py.

export const SUITS = ["H", "S", "E", "L"];
export const SITS_OUT = "-";
export const TRIPLE_HALVES = 61;
export const HOSN_HALVES = 62;

export const RANKS = ["6", "7", "8", "9", "10", "U", "O", "K", "A"];
const CARD = "([A-Z](?:\\d{1,2}|[A-Z]))";
const THREE_CARDS = new RegExp(`^${CARD}[ ,]+${CARD}[ ,]+${CARD}$`);
const NUMBER = /^(\d{1,9})([.,]5|½)?$/;

export const suitOf = (card) => card[0];
export const rankOf = (card) => card.slice(1);
export const countAces = (cards) => cards.filter((card) => rankOf(card) === "A").length;
export const isHand = (text) => Boolean(text) && text !== SITS_OUT;
export const halvesText = (halves) => (halves === 1 ? "½" : `${halves >> 1}${halves % 2 ? "½" : ""}`);
export const deckOf = (size) => SUITS.flatMap((suit) => RANKS.slice(-size / 4).map((rank) => suit + rank));

const pips = (card) => (rankOf(card) === "A" ? 11 : Number(rankOf(card)) || 10);

function handOf(cards, options) {
  const hand = { text: cards.join(" "), cards, aces: countAces(cards) };
  if (hand.aces === 3) return { ...hand, halves: options.feuer_value * 2, kind: "feuer" };
  if (new Set(cards.map(rankOf)).size === 1) return { ...hand, halves: TRIPLE_HALVES, kind: "triple" };
  const sumIn = (suit) => cards.reduce((sum, card) => sum + (suitOf(card) === suit ? pips(card) : 0), 0);
  const halves = 2 * Math.max(...SUITS.map(sumIn));
  return { ...hand, halves, kind: halves === HOSN_HALVES ? "hosn" : "suit" };
}

/** Remembers the answers of `find(text, options)`, which depend only on the deck and on Feuer's value. */
function remembered(find) {
  const answers = new Map();
  return (text, options) => {
    const key = `${options.deck} ${options.feuer_value} ${text}`;
    if (!answers.has(key)) answers.set(key, find(text, options));
    return answers.get(key);
  };
}

const from = (lowest, highest) => Array.from({ length: highest - lowest + 1 }, (_, step) => lowest + step);
// Listed, because finding them among 7,140 hands would hold up a slow phone's first screen.
const SUIT_VALUES = {
  24: [10, 11, ...from(19, 21), 29, 30],
  32: [...from(8, 11), ...from(15, 21), ...from(24, 30)],
  36: [...from(7, 11), ...from(13, 30)],
};
const NEEDS_AN_ACE = { 24: [11, 21], 32: [11, 21], 36: [11] };

/** Every hand that can be entered without its cards, lowest first. `aces` is the fewest that make it. */
export function bareHands({ deck, feuer_value }) {
  const bare = (text, halves, kind, aces) => ({ text, halves, kind, aces, cards: [] });
  const acesIn = (value) => (NEEDS_AN_ACE[deck].includes(value) ? 1 : 0);
  return [
    ...SUIT_VALUES[deck].map((value) => bare(`${value}`, value * 2, "suit", acesIn(value))),
    bare("30.5", TRIPLE_HALVES, "triple", 0),
    bare("31", HOSN_HALVES, "hosn", 1),
    bare("Feuer", feuer_value * 2, "feuer", 3),
  ];
}

const bad = (code, facts, cards = []) => ({ faults: [{ code, facts }], cards });
const isValue = (text) => ["HOSN", "SCHNAUZ", "FEUER"].includes(text) || NUMBER.test(text);

function readValue(text, options) {
  if (text === "SCHNAUZ") return readValue("HOSN", options);
  const hands = bareHands(options);
  const [, whole, half] = NUMBER.exec(text) ?? [];
  const halves = whole * 2 + (half ? 1 : 0);
  const hand = hands.find((each) => (whole ? each.halves === halves : each.kind === text.toLowerCase()));
  if (!hand) return bad("impossible_value", { value: text, deck: options.deck });
  return { ...hand, text: whole ? `${halves / 2}` : text[0] + text.slice(1).toLowerCase() };
}

function readCards(cards, called, options) {
  const known = cards.filter((card) => deckOf(options.deck).includes(card));
  const faults = [...new Set(cards)].flatMap((card) => {
    if (!known.includes(card)) return { code: "unknown_card", facts: { card, deck: options.deck } };
    return known.indexOf(card) === known.lastIndexOf(card) ? [] : { code: "duplicate_card", facts: { card } };
  });
  if (faults.length) return { faults, cards: [...new Set(known)] };

  const hand = handOf(cards, options);
  if (!called) return hand;
  if (readValue(called, options).halves === hand.halves) {
    return { ...hand, text: `${hand.text} = ${hand.halves / 2}` };
  }
  return bad("value_mismatch", { called, value: halvesText(hand.halves) }, cards);
}

/** Reads `HA HK H9`, `30½`, `Hosn`, `Feuer` or `HA HK H9 = 30`. What is no hand has `faults`. */
export const readHand = remembered((text, options) => {
  const [shown, ...calls] = text.toUpperCase().split("=");
  const called = calls.join("=").trim();
  const cards = THREE_CARDS.exec(shown.trim());
  if (cards && (!calls.length || isValue(called))) return readCards(cards.slice(1), called, options);
  if (!calls.length && isValue(shown.trim())) return readValue(shown.trim(), options);
  return bad("unreadable_hand", { text: text.trim() });
});

/** The hand, or null for an empty seat, one that sits out, and one that cannot be read. */
export function handIn(text, options) {
  const reading = isHand(text) ? readHand(text, options) : null;
  return reading?.faults ? null : reading;
}
