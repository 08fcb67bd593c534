// The phone's book of a sheet: `base`, the sheet as the server last had it, and the `queue` of steps since.
// A step is a `deal`, an `undo`, a `correction` or an `event`. What the screen shows is base plus queue.

/** `crypto.randomUUID` needs HTTPS, which a laptop in a pub does not have. */
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");

const pick = (object, names) => Object.fromEntries(names.map((name) => [name, object[name]]));
const FACTS = ["sheet", "history", "revision", "epoch", "locked", "confirmed", "voided", "totals_only", "season"];
const STINT_FACTS = ["name", "seat", "first_deal", "last_deal", "points", "ranked"];

export const entryOf = (deal) => pick(deal, ["hands", "knocker", "payers"]);
export const eventStep = (event, seat = null) => ({ kind: "event", id: newId(), event, seat });
export const undoStep = (deal, number) => ({ kind: "undo", id: newId(), deal: deal.id, number });
export const holdsHands = (step) => Boolean(step.entry);

/** The API's state without what the replay derives. */
export function sheetOf(state) {
  return {
    ...pick(state, [...FACTS, "options", "first_dealer", "ended_early"]),
    stints: state.stints.map((stint) => pick(stint, STINT_FACTS)),
    deals: state.deals.map((deal) => ({ ...entryOf(deal), ...pick(deal, ["id", "corrected"]) })),
  };
}

export const newBook = (base) => ({ base, queue: [], undone: [], aside: [] });
export const withQueue = ({ base, queue }) => queue.reduce(afterStep, base);

export function afterStep(sheet, step) {
  const { deals } = sheet;
  switch (step.kind) {
    case "deal":
      return { ...sheet, deals: [...deals, { ...step.entry, id: step.id }] };
    case "undo":
      return { ...sheet, deals: deals.filter(({ id }) => id !== step.deal) };
    case "correction": {
      const corrected = { ...step.entry, id: step.deal, corrected: true };
      return { ...sheet, deals: deals.map((deal) => (deal.id === step.deal ? corrected : deal)) };
    }
    default:
      return afterEvent(sheet, step);
  }
}

/** Who sits in the seat for the next deal, or else sat there last. */
export const holderOf = ({ stints, deals }, seat) =>
  stints.filter((stint) => stint.seat === seat && stint.first_deal <= deals.length + 1).at(-1);

function afterEvent(sheet, { event, seat }) {
  if (event === "end" || event === "resume") return { ...sheet, ended_early: event === "end" };
  const played = sheet.deals.length;
  const stint = holderOf(sheet, seat);
  // Who comes back has the seat until a substitute who is booked for a later deal takes it.
  const booked = sheet.stints.find((each) => each.seat === seat && each.first_deal > played + 1);
  const until = booked ? booked.first_deal - 1 : null;
  const changed = { ...stint, last_deal: event === "leave" ? played : until };
  return { ...sheet, stints: sheet.stints.map((each) => (each === stint ? changed : each)) };
}

export const withStep = (book, step) => ({ ...book, queue: [...book.queue, step] });

/** A deal that still waits may have arrived all the same, so its undo is sent even then. */
export function withUndo(book) {
  const { deals } = withQueue(book);
  const last = deals.at(-1);
  const latest = book.queue.filter(({ kind }) => kind !== "undo").at(-1);
  const queue = book.queue.filter((step) => step !== latest || step.id !== last.id);
  return { ...book, queue: [...queue, undoStep(last, deals.length)], undone: [...book.undone, last.id] };
}

/** How the first step of the queue is sent. It names the history that it was made on. */
export function requestFor({ base, queue: [step] }) {
  const seen = { id: step.id, after: base.deals.at(-1)?.id ?? null, epoch: base.epoch };
  const number = base.deals.findIndex(({ id }) => id === step.deal) + 1 || step.number;
  switch (step.kind) {
    case "deal":
      return { method: "PUT", path: `/deals/${base.deals.length + 1}`, body: { ...seen, ...step.entry } };
    case "undo":
      return { method: "DELETE", path: `/deals/${number}?id=${step.deal}` };
    case "correction":
      return { method: "PATCH", path: `/deals/${number}`, body: { id: step.deal, epoch: base.epoch, ...step.entry } };
    default:
      return { method: "POST", path: "/events", body: { ...seen, event: step.event, seat: step.seat } };
  }
}
