// What is refused. The copy of league/rules/checks.py.

import { countAces, isHand, readHand, SITS_OUT, SUITS } from "./hands.js";
import { needsKnocker, tiedTriples } from "./showdown.js";

/** Every fault of `entry` as the next deal of the replayed sheet: `{code, seat, case, facts}`. */
export function checkDeal(entry, table) {
  const { options, seatsIn, finished } = table;
  if (finished) return [{ code: "sheet_finished" }];
  if (entry.places) return placeFaults(entry, table).map((fault) => ({ code: "places_invalid", ...fault }));
  const faults = entry.hands.flatMap((text, seat) =>
    isHand(text) && !seatsIn.includes(seat) ? { code: "player_out", seat } : [],
  );
  const playing = seatsIn.filter((seat) => entry.hands[seat] !== SITS_OUT);
  const entered = playing.filter((seat) => isHand(entry.hands[seat]));
  const readings = new Map(entered.map((seat) => [seat, readHand(entry.hands[seat], options)]));
  if (playing.length < 2) faults.push({ code: "missing_hand", case: "too_few" });

  if (entry.payers) {
    const strangers = entry.payers.filter((seat) => !playing.includes(seat));
    faults.push(...entered.map((seat) => ({ code: "unreadable_hand", seat, case: "beside_payers" })));
    faults.push(...strangers.map((seat) => ({ code: "player_out", seat, case: "payer" })));
  } else {
    faults.push(...playing.filter((seat) => !readings.has(seat)).map((seat) => ({ code: "missing_hand", seat })));
    faults.push(...cardFaults(readings));
    const endedByHand = [...readings.values()].some((hand) => ["hosn", "feuer"].includes(hand.kind));
    if (needsKnocker(options) && entry.knocker === null && !endedByHand) faults.push({ code: "knocker_missing" });
    const allRead = playing.every((seat) => readings.get(seat)?.kind);
    const bare = allRead ? tiedTriples(readings, options).filter(({ height }) => height === null) : [];
    faults.push(...bare.map(({ seat }) => ({ code: "cards_needed", seat })));
  }

  const seat = entry.knocker;
  if (Number.isInteger(seat) && !playing.includes(seat)) faults.push({ code: "knocker_invalid", seat });
  else if (readings.get(seat)?.kind === "hosn") faults.push({ code: "knocker_invalid", seat, case: "hosn" });
  return faults;
}

function placeFaults({ places, hands, knocker, payers }, { options, seats, deals }) {
  if (options.scoring !== "tokens") return [{ case: "points" }];
  if (deals.length) return [{ case: "has_deals" }];
  if (hands.some(Boolean) || knocker !== null || payers) return [{ case: "beside_hands" }];
  if (places.length !== seats.length) return [{ case: "count", facts: { places: places.length, seats: seats.length } }];
  return places.flatMap((place, seat) => {
    const due = 1 + places.filter((other) => other < place).length;
    return place === due ? [] : { seat, facts: { place, due } };
  });
}

function* cardFaults(readings) {
  const seen = new Set();
  let unseenAces = 0;
  for (const [seat, reading] of readings) {
    for (const fault of reading.faults ?? []) yield { ...fault, seat };
    for (const card of reading.cards) {
      if (seen.has(card)) yield { code: "duplicate_card", seat, facts: { card } };
      seen.add(card);
    }
    if (!reading.faults && !reading.cards.length) unseenAces += reading.aces;
  }
  const aces = countAces([...seen]) + unseenAces;
  if (aces > SUITS.length) yield { code: "too_many_aces", facts: { aces } };
}
