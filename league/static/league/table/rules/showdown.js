// What one deal's hands decide. The copy of league/rules/showdown.py. `hands` maps seats to hands.
// A sheet from before an option existed lacks it, so only the other values are asked for.

import { RANKS, rankOf, TRIPLE_HALVES } from "./hands.js";

const knockerBreaksTies = (options) => ["pays_alone", "is_safe"].includes(options.knocker_tie);
export const needsKnocker = (options) => options.knock_bonus > 0 || knockerBreaksTies(options);

function feuerDecides(hands, options) {
  const kinds = [...hands.values()].map((hand) => hand.kind);
  const cancelled = options.feuer_rule === "hosn_cancels" && kinds.includes("hosn");
  return kinds.includes("feuer") && options.feuer_rule !== "plain" && !cancelled;
}

function lowestOf(hands) {
  const lowest = Math.min(...[...hands.values()].map((hand) => hand.halves));
  return [...hands.keys()].filter((seat) => hands.get(seat).halves === lowest);
}

/** Where the lower triple is to pay, each tied seat with the height of its rank: null for a bare 30½. */
export function tiedTriples(hands, options) {
  const losers = options.triple_tie === "higher_wins" ? lowestOf(hands) : [];
  if (losers.length < 2 || hands.get(losers[0]).halves !== TRIPLE_HALVES || feuerDecides(hands, options)) return [];
  const height = ({ kind, cards }) => (kind === "feuer" ? RANKS.length : cards[0] && RANKS.indexOf(rankOf(cards[0])));
  return losers.map((seat) => ({ seat, height: height(hands.get(seat)) ?? null }));
}

export function whoPays(hands, options, knocker = null) {
  if (hands.size < 2) return [];
  if (feuerDecides(hands, options)) {
    const safe = options.feuer_rule === "hosn_is_safe" ? ["feuer", "hosn"] : ["feuer"];
    return [...hands.keys()].filter((seat) => !safe.includes(hands.get(seat).kind));
  }

  const losers = lowestOf(hands);
  if (losers.length === 1) return losers;
  const triples = tiedTriples(hands, options);
  if (triples.length && triples.every(({ height }) => height !== null)) {
    return [triples.sort((one, other) => one.height - other.height)[0].seat];
  }
  if (losers.includes(knocker) && knockerBreaksTies(options)) {
    return losers.filter((seat) => (seat === knocker) === (options.knocker_tie === "pays_alone"));
  }
  const tiedFinal = hands.size === 2 && options.replay_final_tie;
  return losers.length === hands.size && (options.all_tied === "nobody_pays" || tiedFinal) ? [] : losers;
}

/** In half points. */
export function knockBonus(hands, knocker, options) {
  if (!hands.has(knocker)) return 0;
  const own = hands.get(knocker).halves;
  const all = [...hands.values()];
  if (options.knock_bonus_if === "not_lowest" && !all.some((hand) => hand.halves < own)) return 0;
  if (options.knock_bonus_if === "highest" && all.some((hand) => hand.halves > own)) return 0;
  return 2 * options.knock_bonus;
}
