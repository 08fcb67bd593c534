// What the scorekeeper can decide when the queue is held up. Each takes the book and returns the new one.

import { SITS_OUT } from "../rules/hands.js";
import { replay } from "../rules/replay.js";
import { sameDeal } from "./compare.js";
import { afterStep, eventStep, holdsHands, newId } from "./steps.js";

/** Given-up deals stay on the phone, in case the choice was a slip of the thumb. */
function setAside(book, count) {
  const entries = book.queue.slice(0, count).filter(holdsHands);
  return { ...book, queue: book.queue.slice(count), aside: [...book.aside, ...entries.map(({ entry }) => entry)] };
}

/** The deal of a refused undo stays out of the base, so that one entered in its place is put beside it. */
export function dropFirst(book) {
  const [step] = book.queue;
  return { ...setAside(book, 1), base: step.kind === "undo" ? afterStep(book.base, step) : book.base };
}

export const dropAll = (book) => setAside(book, book.queue.length);

/** Newer deals of another phone are still put beside the waiting ones, one by one. */
export function acceptChanges(book, { server, changes }) {
  return { ...book, base: book.queue[0].kind === "deal" ? { ...server, deals: changes.known } : server };
}

const withRival = ({ server, changes }) => ({ ...server, deals: [...changes.known, changes.newer[0]] });

export const keepTheirs = (book, trouble) => ({ ...dropFirst(book), base: withRival(trouble) });

/** One phone has a deal that the other missed. Those that both have, further on, still count once. */
export function keepBoth(book, { server, changes }) {
  let { newer } = changes;
  const isTwin = (step) => {
    // Who pays is too little to know a deal by.
    const comparable = step.kind === "deal" && !step.entry.payers && !book.undone.includes(step.id);
    const index = comparable ? newer.findIndex((deal) => sameDeal(deal, step.entry, server.options)) : -1;
    newer = newer.slice(index + 1);
    return index >= 0;
  };
  return { ...book, base: server, queue: book.queue.filter((step) => !isTwin(step)) };
}

export function keepMine(book, trouble) {
  const [{ entry }, ...rest] = book.queue;
  const base = withRival(trouble);
  const correction = { kind: "correction", id: newId(), deal: base.deals.at(-1).id, entry };
  return { ...book, base, queue: [correction, ...rest] };
}

/** For a sheet that was ended while deals still waited. */
export function addBeforeEnd(book) {
  return { ...book, queue: [eventStep("resume"), ...book.queue, eventStep("end")] };
}

/** The entry for those who are in now: whoever has no hand sat out, and whoever is out has none. */
export function fitted(entry, { seats, seatsIn }) {
  const isIn = (seat) => seatsIn.includes(seat);
  const handOf = (seat) => entry.hands[seat] ?? (entry.payers ? null : SITS_OUT);
  return {
    hands: seats.map((_, seat) => (isIn(seat) ? handOf(seat) : null)),
    knocker: Number.isInteger(entry.knocker) && !isIn(entry.knocker) ? "unknown" : entry.knocker,
    payers: entry.payers?.filter(isIn) ?? null,
  };
}

export function fitAll(book) {
  let sheet = book.base;
  const queue = book.queue.map((step) => {
    const table = replay(sheet);
    const fit = step.kind === "deal" && !table.finished ? { ...step, entry: fitted(step.entry, table) } : step;
    sheet = afterStep(sheet, fit);
    return fit;
  });
  return { ...book, queue };
}
