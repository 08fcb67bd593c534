// The deal that is being entered. Each function takes the draft and returns the new one.

import { handIn, SITS_OUT } from "../rules/hands.js";
import { newId } from "./steps.js";

/**
 * `seat` is the one that was tapped to be mended; `cards` and `typed` are the current seat's hand so far.
 * It gains `carded`, the seats in the order in which their cards were tapped.
 * For a game's places it gains `out`: the seats in the order in which they went out, a list for those of each deal.
 */
export const newDraft = () => ({ id: newId(), hands: [], knocker: null, payers: [], seat: null, cards: [], typed: "" });

export const draftOf = ({ hands, knocker, payers, places }) => ({
  ...newDraft(),
  hands,
  knocker,
  payers: payers ?? [],
  byPayers: Boolean(payers),
  byPlaces: Boolean(places),
  out: [...new Set(places)].sort((a, b) => b - a).map((place) => [...places.keys()].filter((at) => places[at] === place)),
});

export const isStarted = (draft) =>
  Boolean(draft && [...draft.hands, draft.cards.length, draft.payers.length, draft.typed, draft.out?.length].some(Boolean));

/** Whose hand the pad enters, or undefined once all are in. */
export const currentSeat = (draft, { seatsIn }) =>
  seatsIn.includes(draft.seat) ? draft.seat : seatsIn.find((seat) => !draft.hands[seat]);

export const atSeat = (draft, seat) => ({ ...draft, seat, cards: [], typed: "", needsCards: false });

/** Moves on to the next seat that has no hand yet. */
export function withHand(draft, table, text, seat = currentSeat(draft, table)) {
  const hands = table.seats.map((_, each) => (each === seat ? text : (draft.hands[each] ?? null)));
  const next = table.seatsIn.find((each) => each > seat && !hands[each]) ?? null;
  return { ...atSeat(draft, next), hands };
}

export function withCard(draft, table, card) {
  const cards = [...draft.cards, card];
  const seat = currentSeat(draft, table);
  if (cards.length < 3) return { ...draft, seat, cards, typed: "" };
  return { ...withHand(draft, table, cards.join(" ")), carded: [...(draft.carded ?? []).filter((each) => each !== seat), seat] };
}

const lastCarded = ({ carded = [], hands }) => carded.filter((seat) => hands[seat]?.includes(" ")).at(-1);

export const hasCard = (draft) => draft.cards.length > 0 || lastCarded(draft) !== undefined;

/** A third card has moved the pad on, so taking it back opens that hand again. */
export function withoutLastCard(draft) {
  if (draft.cards.length) return { ...draft, cards: draft.cards.slice(0, -1) };
  const seat = lastCarded(draft);
  const hands = Object.assign([...draft.hands], { [seat]: null });
  return { ...atSeat(draft, seat), hands, cards: draft.hands[seat].split(" ").slice(0, -1) };
}

export function withSittingOut(draft, seat) {
  const hands = Object.assign([...draft.hands], { [seat]: draft.hands[seat] === SITS_OUT ? null : SITS_OUT });
  return { ...atSeat(draft, null), hands, payers: draft.payers.filter((payer) => payer !== seat) };
}

export const withKnocker = (draft, knocker) => ({ ...draft, knocker: draft.knocker === knocker ? null : knocker });

export function withPayer(draft, seat) {
  const others = draft.payers.filter((payer) => payer !== seat);
  const payers = draft.payers.includes(seat) ? others : [...others, seat].sort((a, b) => a - b);
  return { ...draft, payers, nobodyPays: false };
}

/** A second tap takes the player back in. */
export function withGoingOut({ out = [], ...draft }, seat) {
  const without = out.map((seats) => seats.filter((each) => each !== seat)).filter(({ length }) => length);
  return { ...draft, byPlaces: true, out: out.flat().includes(seat) ? without : [...out, [seat]] };
}

export const withTie = ({ out, ...draft }) => ({ ...draft, out: [...out.slice(0, -2), out.slice(-2).flat()] });

/** Whoever has not been tapped is still in, and so shares first place. */
export function placesFrom({ out = [] }, { seats }) {
  const lasted = seats.map((_, seat) => [...out, [seat]].findIndex((together) => together.includes(seat)));
  const places = lasted.map((own) => 1 + lasted.filter((other) => other > own).length);
  return { hands: seats.map(() => null), knocker: null, payers: null, places };
}

/** The current seat's old cards are free again, because a new card starts its hand anew. */
export function usedCards(draft, table) {
  const others = table.seatsIn.filter((seat) => seat !== currentSeat(draft, table));
  return [...draft.cards, ...others.flatMap((seat) => handIn(draft.hands[seat], table.options)?.cards ?? [])];
}

/** The deal as it would be saved. Whoever has left since the entry began is not in it. */
export function entryFrom(draft, { seats, seatsIn }, byPayers) {
  const counts = (seat) => seatsIn.includes(seat) && (!byPayers || draft.hands[seat] === SITS_OUT);
  const plays = (seat) => seatsIn.includes(seat) && draft.hands[seat] !== SITS_OUT;
  return {
    hands: seats.map((_, seat) => (counts(seat) ? (draft.hands[seat] ?? null) : null)),
    knocker: !byPayers && (draft.knocker === "unknown" || plays(draft.knocker)) ? draft.knocker : null,
    payers: byPayers ? draft.payers.filter(plays) : null,
  };
}
