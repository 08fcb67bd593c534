// Compares the phone's whole history with the server's. Nothing that waits is sent, changed or dropped unasked.

import { checkDeal } from "../rules/checks.js";
import { replay } from "../rules/replay.js";
import { changedSeats, leadUpTo, sameHistory } from "./compare.js";
import { merge } from "./merge.js";
import { plan } from "./plan.js";
import { offeredAgain } from "./restored.js";
import { seatsOthers } from "./starting.js";
import { afterStep, entryOf, withoutSteps, withQueue } from "./steps.js";

/**
 * Returns the new `book`, and the `question` that holds its queue up, if any. Until the last one is answered the book
 * keeps its base and its queue, and each call starts afresh with the answers so far.
 * `taken` are the steps that the server has just taken, unless it has `refused` them. With `entering`, a deal is half
 * entered.
 */
export function reconcile(old, server, { taken = [], refused, entering } = {}) {
  const arrived = withoutTaken(old, taken);
  const wentBack = server.history !== old.base.history || server.revision < old.base.revision;
  const book = wentBack ? offeredAgain(arrived, server) : arrived;
  const { history, revision, locked, confirmed, voided } = server;
  const held = (question) => ({
    book: { ...book, base: { ...book.base, history, revision, locked, confirmed, voided } },
    question: { ...question, server },
  });

  if (!book.queue.length) {
    const known = book.base.deals.length;
    // A half-entered deal keeps its number, so that it meets another phone's entry instead of repeating it.
    const newer = server.deals.slice(known).filter((deal) => !book.base.deals.some(({ id }) => id === deal.id));
    if (entering && newer.length && !locked)
      return held({ kind: "behind", theirs: newer, number: known + 1, answers: ["catch-up"] });
    return { book: rebased(book, server, [], book.base.deals) };
  }
  if (book.base.provisional && seatsOthers(book.base, server)) return held({ kind: "others", answers: ["give-up"] });
  const isAnswering = Object.keys(book.answers).length > 0;
  const isAsLeft = !isAnswering && !locked && sameHistory(book.base, server) && !(refused && hasUnfitDeal(book));
  const outcome = isAsLeft ? { book: { ...book, base: server } } : withAnswers(comparison(book, server), book.answers);
  if (locked && (outcome.question || outcome.book.queue.length)) return held({ kind: "locked", answers: ["give-up"] });
  if (!outcome.question) return outcome;
  return held({ ...outcome.question, answers: [...outcome.question.answers, ...(isAnswering ? ["again"] : [])] });
}

/** The book once the `question` has been answered. */
export function answered(book, question, choice) {
  if (choice === "again") return { ...book, answers: {} };
  if (choice === "send") return question.agreed;
  if (choice === "give-up") return { ...withoutSteps(book, book.queue), answers: {}, done: [] };
  const answers = { ...book.answers, [question.key]: { choice, counts: question.counts } };
  const refused = book.queue.filter(({ id }) => id === question.step?.id);
  return { ...withoutSteps(book, refused), answers };
}

/** Release 0.1.0 stored a changed sheet as the base before it asked about the deals that no longer fit it. */
function hasUnfitDeal({ base, queue }) {
  const before = (index) => replay(withQueue({ base, queue: queue.slice(0, index) }));
  return queue.some((step, index) => step.kind === "deal" && checkDeal(step.entry, before(index)).length);
}

function withoutTaken(book, taken) {
  const queue = book.queue.filter((step) => !taken.some(({ id }) => id === step.id));
  return { ...book, base: taken.reduce(afterStep, book.base), queue };
}

/** `matched` are the server's deals that this phone had too. */
function rebased(book, server, queue, matched) {
  const ids = new Set(matched.map(({ id }) => id));
  const foreign = server.deals.map(({ id }) => id).filter((id) => !ids.has(id) || book.foreign.includes(id));
  return { ...book, base: server, queue, foreign, answers: {} };
}

const confirms = (steps) => steps.some(({ event }) => event === "confirm");

function* comparison(book, server) {
  const phone = replay(withQueue(book));
  const matches = yield* merge(book, phone, server);
  const { steps, sheet, givenUp } = yield* plan(book, phone, server, matches);
  const matched = matches.flatMap(({ mine, theirs }) => (mine && theirs ? theirs : []));
  const isOwn = ({ id }) => book.queue.some((step) => step.entry && (step.deal ?? step.id) === id);
  const agreed = {
    ...rebased(book, server, steps, matched),
    aside: [...book.aside, ...givenUp.filter(isOwn).map(entryOf)],
    unconfirmed: confirms(book.queue) && !confirms(steps) && !server.locked,
    undone: [...new Set([...book.undone, ...steps.filter(({ kind }) => kind === "strike").map(({ deal }) => deal)])],
  };

  const seats = changedSeats(phone, sheet);
  const backdated = steps.filter(
    (step) => "played" in step && !book.queue.some((own) => own.seat === step.seat && "played" in own),
  );
  const isAsShown = leadUpTo(phone.deals, sheet.deals, server.options) && !seats.length && !backdated.length;
  if (Object.keys(book.answers).length || (steps.length && !isAsShown)) {
    seats.push(...backdated.map(({ seat }) => seat));
    yield { kind: "preview", sheet, steps, seats, agreed, answers: ["send"] };
  }
  return agreed;
}

/** An answer holds for as long as the deals that were asked about stay as they were. */
function keyOf({ kind, seat, mine = [], theirs = [] }) {
  const about = kind === "differ" ? [mine[0], theirs[0]] : [...mine, ...theirs];
  return JSON.stringify([kind, seat, about.map((deal) => [deal.id, ...Object.values(entryOf(deal))])]);
}

/** Runs the comparison up to its first question without an answer. */
function withAnswers(running, answers) {
  let { done, value } = running.next();
  while (!done) {
    const key = value.key ?? keyOf(value);
    const { choice, counts } = answers[key] ?? {};
    // An answer for a whole run of deals says nothing of those that have joined it since.
    if (!value.answers.includes(choice) || counts?.[choice] !== value.counts?.[choice])
      return { question: { ...value, key } };
    ({ done, value } = running.next(choice));
  }
  return { book: value };
}
