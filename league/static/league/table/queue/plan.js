// The steps that make the server's sheet into the merged one: deal by deal, with who left and came back in between.
// Like merge.js, it yields what only the table can answer.

import { checkDeal } from "../rules/checks.js";
import { isHand, SITS_OUT } from "../rules/hands.js";
import { replay } from "../rules/replay.js";
import { sameDeal, sameResult } from "./compare.js";
import { afterStep, correctionStep, entryOf, eventStep, holderOf, insertStep, strikeStep, undoStep } from "./steps.js";

const YES_OR_NO = ["yes", "no"];
const isShownIn = (deal, seat) => isHand(deal.hands[seat]) || Boolean(deal.payers?.includes(seat));

/** The entry for those who are in: whoever has no hand sat out, and whoever is out has none. */
export function fitted(entry, { seats, seatsIn }) {
  if (entry.places) return entryOf(entry);
  const isIn = (seat) => seatsIn.includes(seat);
  const isDealt = (seat) => entry.payers && (entry.seatsIn?.includes(seat) ?? true);
  const handOf = (seat) => entry.hands[seat] ?? (isDealt(seat) ? null : SITS_OUT);
  return {
    hands: seats.map((_, seat) => (isIn(seat) ? handOf(seat) : null)),
    knocker: Number.isInteger(entry.knocker) && !isIn(entry.knocker) ? "unknown" : entry.knocker,
    payers: entry.payers?.filter(isIn) ?? null,
  };
}

/** `phone` is the replayed sheet of the book. Returns the `steps`, the `sheet` after them, and the deals `givenUp`. */
export function* plan(book, phone, server, matches) {
  const planning = new Planning(book, phone, server, matches);
  planning.takeOut();
  planning.comeBack();
  yield* planning.resume();
  for (const [index, match] of planning.matches.entries()) {
    yield* planning.leave(index);
    yield* planning.place(match);
  }
  yield* planning.leave(planning.matches.length);
  yield* planning.end();
  planning.confirm();
  const { steps, sheet, givenUp } = planning;
  return { steps, sheet, givenUp };
}

class Planning {
  steps = [];
  /** How many deals of `sheet` are settled. */
  #played = 0;
  /** For each match that has been passed, how many deals were settled before it. */
  #playedBefore = [];
  #leaving;
  /** The seats whose hands the table has agreed to leave out. */
  #leftOut = new Set();
  #dropsLater = false;
  #endsAgain = false;

  constructor({ base, queue }, phone, server, matches) {
    Object.assign(this, { base, queue, phone, server, sheet: server });
    this.matches = matches.filter(({ right }) => right);
    this.givenUp = matches
      .filter(({ mine, right }) => mine && !(right && this.#same(mine, right)))
      .map(({ mine }) => mine);
    // A player left after the last of this phone's deals so far, wherever that has come to stand.
    const placeAfter = (number) => this.matches.map(({ mine }) => mine?.number <= number).lastIndexOf(true) + 1;
    this.#leaving = phone.seats.flatMap(({ seat }) => {
      const step = this.#queued("leave", seat);
      const { name, last_deal } = holderOf(phone, seat) ?? {};
      const hasLeft = step && last_deal !== null && (!this.#queued("return", seat) || last_deal <= phone.deals.length);
      return hasLeft ? { seat, name, at: placeAfter(last_deal) } : [];
    });
  }

  #same = (one, other) => sameDeal(one, other, this.server.options);
  #queued = (event, seat = null) => this.queue.filter((step) => step.event === event && step.seat === seat).at(-1);
  #tableAt = (sheet, played) => replay({ ...sheet, deals: sheet.deals.slice(0, played), ended_early: false });

  #take(step) {
    this.steps.push(step);
    this.sheet = afterStep(this.sheet, step);
  }

  takeOut() {
    const kept = new Set(this.matches.map(({ theirs }) => theirs));
    for (const [index, deal] of [...this.server.deals.entries()].reverse()) {
      if (kept.has(deal)) continue;
      const isUndone = this.queue.some((step) => step.kind === "undo" && step.deal === deal.id);
      const canBeUndone = isUndone && !deal.corrected && index === this.sheet.deals.length - 1;
      this.#take((canBeUndone ? undoStep : strikeStep)(deal, index + 1));
    }
  }

  comeBack() {
    for (const { seat } of this.phone.seats) {
      const step = this.#queued("return", seat);
      const [before, mine, theirs] = [this.base, this.phone, this.server].map((sheet) => holderOf(sheet, seat));
      if (!step || !theirs || theirs.name !== mine.name || (theirs.last_deal ?? Infinity) > this.server.deals.length)
        continue;
      // Any other leaving is another phone's, and later than this return.
      const isKnown = theirs.last_deal === before?.last_deal || this.#queued("leave", seat);
      if (isKnown && theirs.last_deal !== mine.last_deal) this.#take(eventStep("return", seat));
    }
  }

  /** A sheet that was ended elsewhere takes this phone's last deals only if they were played before the end. */
  *resume() {
    if (!this.sheet.ended_early) return;
    const later = this.matches.slice(this.matches.map(({ theirs }) => Boolean(theirs)).lastIndexOf(true) + 1);
    if (this.#queued("resume")) return this.#take(eventStep("resume"));
    if (!later.length) return;
    const choice = yield { kind: "ended", mine: later.map(({ mine }) => mine), answers: ["count", "drop"] };
    this.#dropsLater = choice === "drop";
    this.#endsAgain = choice === "count";
    if (this.#endsAgain) this.#take(eventStep("resume"));
  }

  *end() {
    const step = this.phone.ended_early && this.#queued("end");
    if (this.sheet.ended_early || !(step || this.#endsAgain) || replay(this.sheet).playedOut) return;
    const playedOn = !this.#endsAgain && this.matches.length > 0 && !this.matches.at(-1).mine;
    const theirs = this.sheet.deals.slice(-1);
    if (playedOn && (yield { kind: "played_on", theirs, number: this.#played, answers: ["end", "play-on"] }) !== "end")
      return;
    this.#take(eventStep("end"));
  }

  /** Only the result that was read out has been agreed to. Any other is there to be confirmed anew. */
  confirm() {
    const step = this.#queued("confirm");
    if (step && !this.server.locked && sameResult(this.phone, replay(this.sheet))) this.steps.push(step);
  }

  /** Lets those leave whose turn has come before the match at `index`. */
  *leave(index) {
    this.#playedBefore.push(this.#played);
    for (const leaver of this.#leaving.filter(({ at }) => at <= index)) {
      const { seat, name, at } = leaver;
      const played = this.#playedBefore[at];
      const stint = holderOf(this.sheet, seat, played);
      const table = this.#tableAt(this.sheet, played);
      const isThere = stint?.name === name && table.seatsIn.includes(seat) && !table.playedOut;
      const until = stint?.last_deal ?? Infinity;
      const isOwn = (deal) =>
        deal && isShownIn(deal, seat) && this.sheet.deals.findIndex((each) => each.id === deal.id) < until;
      const playsUpTo =
        this.matches.map(({ theirs, right }) => theirs && isOwn({ ...right, id: theirs.id })).lastIndexOf(true) + 1;
      if (isThere && playsUpTo > at) {
        const number = played + playsUpTo - at;
        leaver.at = playsUpTo;
        if ((yield { kind: "left", seat, name, number, answers: YES_OR_NO }) === "yes") continue;
      } else if (isThere) {
        // A hand of theirs that is still to be corrected away comes first.
        if (this.sheet.deals.slice(played).some(isOwn)) continue;
        this.#take({ ...eventStep("leave", seat), ...(played < this.sheet.deals.length && { played }) });
      }
      this.#leaving = this.#leaving.filter((other) => other !== leaver);
    }
  }

  *place({ theirs, right }) {
    const next = this.sheet.deals[this.#played];
    if (theirs) {
      const entry = !this.#same(right, theirs) && (yield* this.#fit(right, this.sheet));
      if (entry && !this.#same(entry, theirs)) this.#take(correctionStep(theirs, entry));
      this.#played += 1;
    } else if (!next && this.#dropsLater) this.givenUp.push(right);
    else {
      const stayed = yield* this.#whoStayed(right);
      const step = next || stayed.length ? insertStep(right, next, stayed) : { kind: "deal", id: right.id };
      const entry = yield* this.#fit(right, afterStep(this.sheet, step));
      if (!entry) return;
      this.#take({ ...step, entry });
      this.#played += 1;
    }
  }

  /** The seats whose player leaves just before this deal on the server, but has played it on this phone. */
  *#whoStayed(deal) {
    const agreed = this.queue.find(({ id }) => id === deal.id)?.stayed ?? [];
    const stayed = [];
    for (const { seat, name, last_deal } of this.sheet.stints) {
      const plays = deal.seatsIn.includes(seat) && deal.hands[seat] !== SITS_OUT;
      if (last_deal !== this.#played || !plays || holderOf(this.phone, seat, deal.number - 1)?.name !== name) continue;
      const taker = holderOf(this.sheet, seat, this.#played).name;
      const successor = taker === name ? null : taker;
      // Without a successor the hands can be nobody else's, and one answer does for all. But a deal that
      // only names other payers says nothing of this player, who may have left before any such deal.
      const key = `stayed ${seat} ${successor || !isShownIn(deal, seat) ? deal.id : null}`;
      const question = {
        kind: "stayed",
        key,
        seat,
        name,
        successor,
        mine: [deal],
        number: this.#played + 1,
        answers: YES_OR_NO,
      };
      if (agreed.includes(seat) || (yield question) === "yes") stayed.push(seat);
      else if (!successor) this.#leftOut.add(seat);
    }
    return stayed;
  }

  /** The entry as it can be the next deal of `sheet`, or nothing if it is given up. No hand is left out unasked. */
  *#fit(deal, sheet) {
    const table = this.#tableAt(sheet, this.#played);
    const entry = fitted(deal, table);
    const out = [...deal.hands.keys()].filter((seat) => isShownIn(deal, seat) && !table.seatsIn.includes(seat));
    const fits = !checkDeal(entry, table).length;
    if (!fits || out.length) this.givenUp.push(deal);
    if (fits && out.every((seat) => this.#leftOut.has(seat))) return entry;
    const question = { kind: "unfit", mine: [deal], number: this.#played + 1, faults: checkDeal(deal, table) };
    const choice = yield fits
      ? { ...question, entry, answers: ["fit", "drop"] }
      : { ...question, ...(table.playedOut && { key: "over" }), answers: ["drop"] };
    if (choice !== "fit") return null;
    for (const seat of out) this.#leftOut.add(seat);
    return entry;
  }
}
