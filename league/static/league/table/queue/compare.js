// Where the server's sheet differs from the one that the phone's queue was made on.

import { handIn, isHand } from "../rules/hands.js";

const sorted = (items) => String([...items].sort());

function sameHand(one, other, options) {
  if (one === other) return true;
  if (!isHand(one) || !isHand(other)) return isHand(one) === isHand(other);
  const [a, b] = [handIn(one, options), handIn(other, options)];
  const sameCards = !a.cards.length || !b.cards.length || sorted(a.cards) === sorted(b.cards);
  return a.halves === b.halves && a.kind === b.kind && sameCards;
}

/** Cards equal their value, and a knocker who earns nothing may be left out. */
export function sameDeal(one, other, options) {
  const seats = [...one.hands.keys(), ...other.hands.keys()];
  const knockerLeftOut = !options.knock_bonus && (one.knocker === null || other.knocker === null);
  return (
    seats.every((seat) => sameHand(one.hands[seat], other.hands[seat], options)) &&
    (one.knocker === other.knocker || knockerLeftOut) &&
    JSON.stringify(one.payers) === JSON.stringify(other.payers)
  );
}

/** How many of `deals` lead up to the last one that `others` has too. */
export function sharedLength(deals, others) {
  const ids = new Set(others.map(({ id }) => id));
  return deals.map(({ id }) => ids.has(id)).lastIndexOf(true) + 1;
}

/**
 * `known` is the server's deals as far as the phone had come, and `newer` the rest.
 * `deals` and `seats` are the changes within `known`, each with its `before` and `after`.
 */
export function compare(mine, server) {
  const [ours, theirs] = [sharedLength(mine.deals, server.deals), sharedLength(server.deals, mine.deals)];
  const known = server.deals.slice(0, theirs + mine.deals.length - ours);
  const deals = [];
  const unmatched = new Set(known);
  mine.deals.forEach((before, index) => {
    // Past the last shared deal, another phone has undone ours and may have entered its own in its place.
    const after = index < ours ? known.find(({ id }) => id === before.id) : known[theirs + index - ours];
    unmatched.delete(after);
    if (!after || !sameDeal(before, after, server.options)) deals.push({ number: index + 1, before, after });
  });
  for (const after of unmatched) deals.push({ number: known.indexOf(after) + 1, after });
  return { known, newer: server.deals.slice(known.length), deals, seats: seatChanges(mine, server) };
}

function seatChanges(mine, server) {
  const spans = (stints) => String(stints.map((stint) => [stint.first_deal, stint.last_deal]));
  const seats = new Set([...mine.stints, ...server.stints].map(({ seat }) => seat));
  return [...seats].flatMap((seat) => {
    const [before, after] = [mine, server].map(({ stints }) => stints.filter((stint) => stint.seat === seat));
    return spans(before) === spans(after) ? [] : { before, after };
  });
}
