// Brings the phone's book together with the server's sheet. Nothing that waits is ever dropped here.

import { compare, sameDeal, sharedLength } from "./compare.js";
import { afterStep, entryOf, eventStep, undoStep } from "./steps.js";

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

/** The server was restored from a backup: what it has forgotten goes back to the front of the queue. */
function offeredAgain(book, server) {
  const { base } = book;
  const kept = sharedLength(base.deals, server.deals);
  const forgotten = base.stints.filter((stint) => leftSinceBackup(stint, base, server) && stint.last_deal >= kept);
  const leaving = (played) =>
    forgotten.filter((stint) => stint.last_deal === played).map(({ seat }) => eventStep("leave", seat));
  const undone = server.deals.flatMap((deal, index) =>
    book.undone.includes(deal.id) && index >= kept ? undoStep(deal, index + 1) : [],
  );
  const again = base.deals
    .slice(kept)
    .flatMap((deal, index) => [{ kind: "deal", id: deal.id, entry: entryOf(deal) }, ...leaving(kept + index + 1)]);
  const ending = base.ended_early && !server.ended_early ? [eventStep("end")] : [];
  const resuming = server.ended_early && again.length ? [eventStep("resume")] : [];
  return {
    ...book,
    base: {
      ...base,
      ended_early: server.ended_early,
      deals: base.deals.slice(0, kept),
      stints: base.stints.map((stint) => (forgotten.includes(stint) ? { ...stint, last_deal: null } : stint)),
    },
    queue: [...undone.reverse(), ...resuming, ...leaving(kept), ...again, ...ending, ...book.queue],
  };
}

/** Only plain leaving counts: a substitute is the organiser's to enter again. */
function leftSinceBackup(stint, base, server) {
  const lastIn = (sheet) => sheet.stints.filter(({ seat }) => seat === stint.seat).at(-1);
  const theirs = lastIn(server);
  const stillThere = theirs?.first_deal === stint.first_deal && theirs.last_deal === null;
  return stint.last_deal !== null && stint === lastIn(base) && stillThere;
}
