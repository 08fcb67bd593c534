// When two entries are the same deal, and two sheets the same history.

import { handIn, isHand } from "../rules/hands.js";
import { needsKnocker } from "../rules/showdown.js";

const sorted = (items) => String([...items].sort());

function sameHand(one, other, options) {
  if (one === other) return true;
  if (!isHand(one) || !isHand(other)) return isHand(one) === isHand(other);
  const [a, b] = [handIn(one, options), handIn(other, options)];
  const sameCards = !a.cards.length || !b.cards.length || sorted(a.cards) === sorted(b.cards);
  return a.halves === b.halves && a.kind === b.kind && sameCards;
}

/** Cards equal their value, and a knocker who makes no difference may be left out. */
export function sameDeal(one, other, options) {
  const seats = [...one.hands.keys(), ...other.hands.keys()];
  const knockerLeftOut = !needsKnocker(options) && (one.knocker === null || other.knocker === null);
  return (
    seats.every((seat) => sameHand(one.hands[seat], other.hands[seat], options)) &&
    (one.knocker === other.knocker || knockerLeftOut) &&
    JSON.stringify([one.payers, one.places]) === JSON.stringify([other.payers, other.places])
  );
}

/** The same deal, or it with one slip. Of two hands that leaves one, which is enough to ask by but not to decide by. */
export function similarDeal(one, other, options, fewestAlike = 2) {
  if (one.payers || other.payers || one.places || other.places) return sameDeal(one, other, options);
  const seats = [...one.hands.keys()].filter((seat) => isHand(one.hands[seat]) || isHand(other.hands[seat]));
  const same = seats.filter((seat) => sameHand(one.hands[seat], other.hands[seat], options));
  return same.length >= Math.max(seats.length - 1, fewestAlike);
}

/** Whether `others` begins with `deals`. */
export const leadUpTo = (deals, others, options) =>
  deals.length <= others.length && deals.every((deal, index) => sameDeal(deal, others[index], options));

/** The seats in which the two sheets have other players, or for other deals. */
export function changedSeats(one, other) {
  const sitters = ({ stints }, seat) =>
    String(
      stints.filter((stint) => stint.seat === seat).map((stint) => [stint.name, stint.first_deal, stint.last_deal]),
    );
  const seats = new Set([...one.stints, ...other.stints].map(({ seat }) => seat));
  return [...seats].filter((seat) => sitters(one, seat) !== sitters(other, seat));
}

/** Of two replayed sheets. */
export function sameResult(one, other) {
  const result = ({ finished, stints }) => String([finished, stints.map(({ name, place, halves }) => [name, place, halves])]);
  return result(one) === result(other);
}

export const sameHistory = (one, other) =>
  String(one.deals.map(({ id }) => id)) === String(other.deals.map(({ id }) => id)) &&
  leadUpTo(one.deals, other.deals, other.options) &&
  one.ended_early === other.ended_early &&
  !changedSeats(one, other).length;
