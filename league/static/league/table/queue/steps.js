// The phone's book of a sheet: `base`, the sheet as the server last had it, and the `queue` of steps since.
// A step is a `deal`, `undo`, `insert`, `strike`, `correction` or `event`. The screen shows base plus queue.

/** `crypto.randomUUID` needs HTTPS, which a laptop in a pub does not have. */
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");

const pick = (object, names) => Object.fromEntries(names.map((name) => [name, object[name]]));
const FACTS = ["sheet", "history", "revision", "epoch", "locked", "confirmed", "voided", "totals_only", "season"];
const OF_THE_GAME = ["finished", "hands_optional", "game", "waiting", "series", "regulars", "started_at"];
const STINT_FACTS = ["player", "name", "seat", "first_deal", "last_deal", "points", "earlier_points", "ranked"];

export const entryOf = (deal) => pick(deal, ["hands", "knocker", "payers", ...(deal.places ? ["places"] : [])]);
export const eventStep = (event, seat = null) => ({ kind: "event", id: newId(), event, seat });
export const undoStep = (deal, number) => ({ kind: "undo", id: newId(), deal: deal.id, number });
export const strikeStep = (deal, number) => ({ ...undoStep(deal, number), kind: "strike" });
export const correctionStep = ({ id }, entry) => ({ kind: "correction", id: newId(), deal: id, entry: entryOf(entry) });
export const holdsHands = (step) => Boolean(step.entry);
export const takesOut = ({ kind }) => kind === "undo" || kind === "strike";

/** Goes in front of the deal `next`, or last. In the seats `stayed`, whoever leaves just there still plays it. */
export const insertStep = (deal, next, stayed = []) => ({
  kind: "insert",
  id: deal.id,
  entry: entryOf(deal),
  before: next?.id ?? null,
  stayed,
});

/** The API's state without what the replay derives. */
export function sheetOf(state) {
  return {
    ...pick(state, [...FACTS, "options", "first_dealer", "ended_early", ...OF_THE_GAME]),
    stints: state.stints.map((stint) => pick(stint, STINT_FACTS)),
    deals: state.deals.map((deal) => ({ ...entryOf(deal), ...pick(deal, ["id", "corrected"]) })),
  };
}

/**
 * `undone` has the ids of the deals taken out here, and `foreign` of those come from elsewhere since the last Save.
 * `aside` has the entries given up, `done` what Undo can take back besides deals, and `answers` those to reconcile.js.
 * It gains `unconfirmed` if its confirmation was of another result than the sheet has now.
 */
export const newBook = (base) => ({ base, queue: [], undone: [], aside: [], foreign: [], done: [], answers: {} });
/** A sheet that this phone has begun keeps the id that it got here. See starting.js. */
export const idOf = (book) => book.id ?? book.base.sheet;
export const withQueue = ({ base, queue }) => queue.reduce(afterStep, base);

export function afterStep(sheet, step) {
  const { deals } = sheet;
  switch (step.kind) {
    case "deal":
      return { ...sheet, deals: [...deals, { ...step.entry, id: step.id }] };
    case "undo":
      return { ...sheet, deals: deals.filter(({ id }) => id !== step.deal) };
    case "insert":
      return afterInsert(sheet, step);
    case "strike":
      return afterStrike(sheet, step);
    case "correction": {
      const corrected = { ...step.entry, id: step.deal, corrected: true };
      return { ...sheet, deals: deals.map((deal) => (deal.id === step.deal ? corrected : deal)) };
    }
    default:
      return afterEvent(sheet, step);
  }
}

// Both move the stints as league/actions/sheets/renumbering.py does, so that every other deal keeps its players.
function afterInsert(sheet, { id, entry, before, stayed }) {
  const earlier = [...sheet.deals, { id: before }].findIndex((deal) => deal.id === before);
  const stays = ({ seat, last_deal }) => stayed.includes(seat) && last_deal === earlier;
  const moved = (stint, index) => {
    const { seat, first_deal: first, last_deal: last } = stint;
    const comesLater =
      first > earlier + 1 || sheet.stints.slice(0, index).some((other) => other.seat === seat && stays(other));
    return {
      ...stint,
      first_deal: first + comesLater,
      last_deal: last === null ? null : last + (last > earlier || stays(stint)),
    };
  };
  const deals = [...sheet.deals.slice(0, earlier), { ...entry, id, corrected: true }, ...sheet.deals.slice(earlier)];
  return { ...sheet, deals, stints: sheet.stints.map(moved) };
}

function afterStrike(sheet, step) {
  const number = sheet.deals.findIndex(({ id }) => id === step.deal) + 1;
  if (!number) return sheet;
  const moved = (stint) => {
    const { first_deal: first, last_deal: last } = stint;
    return {
      ...stint,
      first_deal: first - (first > number),
      last_deal: last === null ? null : last - (last >= number),
    };
  };
  return { ...sheet, deals: sheet.deals.filter(({ id }) => id !== step.deal), stints: sheet.stints.map(moved) };
}

/** Who sits in the seat for the deal after so many, or else sat there last. */
export const holderOf = ({ stints, deals }, seat, played = deals.length) =>
  stints.filter((stint) => stint.seat === seat && stint.first_deal <= played + 1).at(-1);

/** With `played`, the player left after that many deals, although the sheet has gone on. */
function afterEvent(sheet, { event, seat, played = sheet.deals.length }) {
  if (event === "confirm") return { ...sheet, confirmed: true, locked: true };
  if (event === "end" || event === "resume") return { ...sheet, ended_early: event === "end" };
  const stint = holderOf(sheet, seat, played);
  // Who comes back has the seat until a substitute who is booked for a later deal takes it.
  const booked = sheet.stints.find((each) => each.seat === seat && each.first_deal > played + 1);
  const until = booked ? booked.first_deal - 1 : null;
  const changed = { ...stint, last_deal: event === "leave" ? played : until };
  return { ...sheet, stints: sheet.stints.map((each) => (each === stint ? changed : each)) };
}

export function withStep(book, step) {
  const undone = takesOut(step) ? [...book.undone, step.deal] : book.undone;
  return { ...book, queue: [...book.queue, step], undone };
}

/** Given-up deals stay on the phone, in case the choice was a slip of the thumb. */
export function withoutSteps(book, steps) {
  const aside = [...book.aside, ...steps.filter(holdsHands).map(({ entry }) => entry)];
  return { ...book, queue: book.queue.filter((step) => !steps.includes(step)), aside };
}

/** The whole queue goes in one request, which names the history that it was made on. */
export function requestFor({ base, queue }) {
  const seen = { after: base.deals.at(-1)?.id ?? null, epoch: base.epoch };
  const [{ kind, id, entry }, more] = queue;
  // What a table sends all evening has the server's quickest way.
  if (kind === "deal" && !more)
    return { method: "PUT", path: `/deals/${base.deals.length + 1}`, body: { ...seen, id, ...entry } };
  return { method: "POST", path: "/steps", body: { ...seen, steps: queue } };
}
