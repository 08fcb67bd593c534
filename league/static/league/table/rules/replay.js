// Derives tokens, points, places and the dealer from a sheet's deals. The copy of league/rules/replay.py.

import { handIn } from "./hands.js";
import { halvesForPlaces } from "./place-points.js";
import { knockBonus, whoPays } from "./showdown.js";

const placesOf = (scores) => scores.map((own) => 1 + scores.filter((other) => other > own).length);
const covers = (stint, number) => stint.first_deal <= number && number <= (stint.last_deal ?? number);
// How long a seat lasted, as one number: the deal first, then leaving after it or the tokens left.
const lasting = (deal, rest) => deal * 10 + rest;
const tallies = new WeakMap();

/** The sheet with its results: `deals`, `seats`, `stints`, `seatsIn`, `dealer`, `playedOut` and `finished`. */
export function replay(sheet) {
  const tally = sheet.options.scoring === "tokens" ? new TokenGame(sheet) : new PointsSheet(sheet);
  for (const deal of sheet.deals) tally.play(deal);
  return tally.result();
}

/** The replayed `table` with one deal more, without playing the others again. */
export function withDeal(table, deal) {
  const tally = tallies.get(table).copy();
  tally.play(deal);
  return tally.result();
}

class Tally {
  constructor(sheet) {
    this.sheet = sheet;
    this.options = sheet.options;
    this.seats = Array.from({ length: Math.max(...sheet.stints.map(({ seat }) => seat)) + 1 }, (_, seat) => seat);
    this.deals = [];
    this.nextDealer = sheet.first_dealer;
    this.seated = this.seatedFor(1);
  }

  copy() {
    const copy = Object.create(Object.getPrototypeOf(this));
    for (const [name, value] of Object.entries(this)) {
      copy[name] = Array.isArray(value) ? [...value] : value instanceof Map ? new Map(value) : value;
    }
    return copy;
  }

  get finished() {
    return this.playedOut || this.sheet.ended_early;
  }

  get dealer() {
    const seatsIn = this.seatsIn();
    return seatsIn.find((seat) => seat >= this.nextDealer) ?? seatsIn[0] ?? null;
  }

  play(entry) {
    const number = this.deals.length + 1;
    const read = this.seats.map((seat) => handIn(entry.hands[seat], this.options));
    const seatsIn = this.seatsIn();
    const deal = { ...entry, number, read, seatsIn, dealer: null, counted: !this.playedOut, paid: [], bonus: 0 };
    if (deal.counted) {
      const inDeal = new Map(seatsIn.flatMap((seat) => (read[seat] ? [[seat, read[seat]]] : [])));
      deal.dealer = this.dealer;
      deal.bonus = knockBonus(inDeal, entry.knocker, this.options);
      deal.paid = this.settle(deal, inDeal);
      const dealsAgain = this.options.scoring === "tokens" && !deal.paid.length;
      if (deal.dealer !== null) this.nextDealer = deal.dealer + (dealsAgain ? 0 : 1);
    }
    this.deals.push(deal);
    if (!this.playedOut) this.reseat(number + 1);
  }

  result() {
    const stints = this.stintResults().map((result, index) => ({ ...this.sheet.stints[index], ...result }));
    const seats = this.seats.map((seat) => this.seatResult(seat));
    const table = {
      ...this.sheet,
      deals: this.deals,
      stints,
      seats: seats.map((seat) => ({ ...stints[seat.stint], ...seat })),
      seatsIn: this.seatsIn(),
      playedOut: this.playedOut,
      finished: this.finished,
      dealer: this.finished ? null : this.dealer,
    };
    tallies.set(table, this);
    return table;
  }

  reseat(number) {
    this.seated = this.seatedFor(number);
  }

  seatedFor(number) {
    return new Map(this.sheet.stints.flatMap((stint, index) => (covers(stint, number) ? [[stint.seat, index]] : [])));
  }

  /** Who sat in the seat at that deal or last before it; failing that, who will come first. */
  stintIn(seat, number) {
    const { stints } = this.sheet;
    const own = stints.filter((stint) => stint.seat === seat).sort((a, b) => a.first_deal - b.first_deal);
    return stints.indexOf(own.filter((stint) => stint.first_deal <= number).at(-1) ?? own[0]);
  }
}

class PointsSheet extends Tally {
  totals = this.sheet.stints.map(() => 0);

  get playedOut() {
    return this.deals.length >= this.options.deals;
  }

  seatsIn() {
    return this.seats.filter((seat) => this.seated.has(seat));
  }

  settle(deal, hands) {
    for (const [seat, hand] of hands) {
      this.totals[this.seated.get(seat)] += hand.halves + (seat === deal.knocker ? deal.bonus : 0);
    }
    return [];
  }

  seatResult(seat) {
    if (this.seated.has(seat)) return { stint: this.seated.get(seat), status: "playing", tokens: null };
    return { stint: this.stintIn(seat, this.deals.length + 1), status: "out", tokens: null };
  }

  stintResults() {
    const totals = this.sheet.totals_only ? this.sheet.stints.map(({ points }) => points * 2) : this.totals;
    // Every hand is worth something, so no points means no game, and no place yet.
    return placesOf(totals).map((place, stint) => ({ halves: totals[stint], place: totals[stint] ? place : null }));
  }
}

class TokenGame extends Tally {
  tokens = this.seats.map(() => this.options.tokens);
  bonuses = this.seats.map(() => 0);
  wentOut = new Map();
  /** For a game that was entered as its places: the `number` of that entry, and the `places`. */
  told = null;

  constructor(sheet) {
    super(sheet);
    this.reseat(1);
  }

  get playedOut() {
    return this.told !== null || this.seats.length - this.wentOut.size < 2;
  }

  seatsIn() {
    return this.seats.filter((seat) => !this.wentOut.has(seat));
  }

  settle(deal, hands) {
    if (deal.places) {
      // A seat that was added since comes last.
      const places = placesOf(this.seats.map((seat) => -(deal.places[seat] ?? this.seats.length + 1)));
      this.told = { number: deal.number, places };
      return [];
    }
    if (deal.bonus) this.bonuses[deal.knocker] += deal.bonus;
    const { seatsIn } = deal;
    const payers = deal.payers?.filter((seat) => seatsIn.includes(seat)) ?? whoPays(hands, this.options, deal.knocker);
    const goingOut = payers.filter((seat) => this.tokens[seat] === (this.options.swimming ? 0 : 1));
    if (goingOut.length === seatsIn.length) return [];
    for (const seat of payers) this.tokens[seat] = Math.max(this.tokens[seat] - 1, 0);
    for (const seat of goingOut) this.wentOut.set(seat, [deal.number, 0]);
    return payers;
  }

  reseat(number) {
    super.reseat(number);
    for (const seat of this.seatsIn()) if (!this.seated.has(seat)) this.wentOut.set(seat, [number - 1, 1]);
  }

  seatResult(seat) {
    if (this.told) {
      const { number, places } = this.told;
      return { stint: this.stintIn(seat, number), status: places[seat] === 1 ? "playing" : "out", tokens: null };
    }
    const wentOut = this.wentOut.get(seat);
    if (wentOut) return { stint: this.stintIn(seat, wentOut[0]), status: "out", tokens: 0 };
    const tokens = this.tokens[seat];
    return { stint: this.seated.get(seat), status: tokens ? "playing" : "swimming", tokens };
  }

  stintResults() {
    const stillIn = this.deals.length + 1;
    const lasted = this.seats.map((seat) => lasting(...(this.wentOut.get(seat) ?? [stillIn, this.tokens[seat]])));
    const results = this.sheet.stints.map(() => ({ halves: this.finished ? 0 : null, place: null }));
    const places = this.told?.places ?? placesOf(lasted);
    const worth = this.finished && halvesForPlaces(places, this.options.place_points);
    places.forEach((place, seat) => {
      const result = results[this.seatResult(seat).stint];
      if (this.finished) result.halves = worth[seat] + this.bonuses[seat];
      if (this.finished || this.wentOut.has(seat)) result.place = place;
    });
    return results;
  }
}
