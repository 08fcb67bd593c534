// Brings the phone's book together with the server's sheet. Nothing that waits is ever dropped here.

import { compare, sameDeal } from "./compare.js";
import { offeredAgain } from "./restored.js";
import { afterStep } from "./steps.js";

/**
 * Returns the new `book`, and the `trouble` that holds its queue up, if any.
 * `answered` is the id of a step that the server has just taken; `entering` whether a deal is half entered.
 */
export function reconcile(old, server, { answered, entering } = {}) {
  const wentBack = server.history !== old.base.history || server.revision < old.base.revision;
  const book = withoutArrived(wentBack ? offeredAgain(old, server) : old, server, answered);
  const { history, revision, locked, confirmed, voided } = server;
  const unmoved = { ...book, base: { ...book.base, history, revision, locked, confirmed, voided } };
  const moved = { ...book, base: server };
  const changes = compare(book.base, server);
  const held = (kind) => ({ book: unmoved, trouble: { kind, server, changes } });
  const [step] = book.queue;

  // A half-entered deal keeps its number, so that it meets another phone's entry instead of repeating it.
  if (!step) return entering && changes.newer.length && !locked ? held("behind") : { book: moved };
  if (locked) return held("locked");
  // These name their deal, so the server itself can tell whether they still apply.
  if (step.deal) return { book: unmoved };
  if (changes.deals.length || changes.seats.length) return held("changed");
  if (changes.newer.length) return held(step.kind === "deal" ? "rival" : "changed");
  return { book: moved };
}

/** Moves the steps that the server already has from the queue into the base. */
function withoutArrived(book, server, answered) {
  let { base, queue } = book;
  while (queue.length) {
    const [step, ...rest] = queue;
    const id = arrivedAs(step, base, server) ?? (step.id === answered ? step.id : null);
    if (!id) break;
    base = afterStep(base, { ...step, id });
    queue = rest.map((later) => (later.deal === step.id ? { ...later, deal: id } : later));
  }
  return { ...book, base, queue };
}

/** The id under which the server has this step: its own, or that of the same entry from another phone. */
function arrivedAs(step, base, server) {
  if (step.event === "leave") {
    const left = (stint) => stint.seat === step.seat && stint.last_deal === base.deals.length;
    return server.stints.some(left) && !base.stints.some(left) ? step.id : null;
  }
  if (step.kind !== "deal") return null;
  if (server.deals.some(({ id }) => id === step.id)) return step.id;
  const [rival] = compare(base, server).newer;
  return rival && sameDeal(rival, step.entry, server.options) ? rival.id : null;
}
