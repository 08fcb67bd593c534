// What one deal's hands decide. The copy of league/rules/showdown.py. `hands` maps seats to hands.

export function whoPays(hands, options) {
  if (hands.size < 2) return [];
  const seats = [...hands.keys()];
  const kinds = seats.map((seat) => hands.get(seat).kind);
  const cancelled = options.feuer_rule === "hosn_cancels" && kinds.includes("hosn");
  if (kinds.includes("feuer") && options.feuer_rule !== "plain" && !cancelled) {
    const safe = options.feuer_rule === "hosn_is_safe" ? ["feuer", "hosn"] : ["feuer"];
    return seats.filter((seat) => !safe.includes(hands.get(seat).kind));
  }

  const lowest = Math.min(...seats.map((seat) => hands.get(seat).halves));
  const losers = seats.filter((seat) => hands.get(seat).halves === lowest);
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
