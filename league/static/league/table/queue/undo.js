// Undo takes back the last thing done: a deal, or whatever else this phone has done since.

import { replay } from "../rules/replay.js";
import { sameDeal } from "./compare.js";
import { fitted } from "./plan.js";
import {
  afterStep,
  correctionStep,
  eventStep,
  holderOf,
  insertStep,
  newId,
  strikeStep,
  undoStep,
  withQueue,
  withStep,
} from "./steps.js";

const OPPOSITES = { leave: "return", return: "leave", end: "resume", resume: "end" };

function opposite(step, sheet) {
  const index = sheet.deals.findIndex(({ id }) => id === step.deal);
  if (step.kind === "insert") return strikeStep(step, sheet.deals.findIndex(({ id }) => id === step.before) + 1);
  if (step.kind === "correction") {
    const before = replay({ ...sheet, deals: sheet.deals.slice(0, index) });
    return correctionStep(sheet.deals[index], fitted(sheet.deals[index], before));
  }
  if (step.kind === "strike") {
    const stayed = sheet.stints.filter(({ last_deal }) => last_deal === index + 1).map(({ seat }) => seat);
    // The server keeps a struck deal under its id, so what comes back needs another.
    const back = insertStep({ ...sheet.deals[index], id: newId() }, sheet.deals[index + 1], stayed);
    const { deals, stints } = afterStep(afterStep(sheet, step), back);
    return { ...back, entry: fitted(back.entry, replay({ ...sheet, stints, deals: deals.slice(0, index) })) };
  }
  const back = eventStep(OPPOSITES[step.event], step.seat);
  const played = step.event === "return" ? holderOf(sheet, step.seat).last_deal : sheet.deals.length;
  return played < sheet.deals.length ? { ...back, played } : back;
}

/** Takes a step other than a deal, and remembers the way back. */
export function withDone(book, step) {
  const sheet = withQueue(book);
  const played = afterStep(sheet, step).deals.length;
  return { ...withStep(book, step), done: [...book.done, { step, back: opposite(step, sheet), played }] };
}

/** Whether the sheet is still as the step left it: another phone may have taken it back already. */
function stands({ step, back, played }, sheet) {
  const has = (id) => sheet.deals.some((deal) => deal.id === id);
  if (played !== sheet.deals.length) return false;
  if (step.kind === "insert") return has(step.id);
  if (step.kind === "correction") {
    return sheet.deals.some((deal) => deal.id === step.deal && sameDeal(deal, step.entry, sheet.options));
  }
  if (step.kind === "strike") return !has(step.deal) && (back.before === null || has(back.before));
  if (sheet.ended_early !== (step.event === "end")) return false;
  if (step.seat === null) return true;
  return (holderOf(sheet, step.seat)?.last_deal ?? Infinity) <= played === (step.event === "leave");
}

/** `{step, back}`, if the last thing done on `sheet` was not a deal. */
export const lastDone = ({ done }, sheet) => done.filter((each) => stands(each, sheet)).at(-1);

/** A step that still waits may have arrived all the same, so its way back is sent even then. */
export function withUndo(book) {
  const sheet = withQueue(book);
  const last = lastDone(book, sheet);
  if (last) return { ...withStep(book, last.back), done: book.done.slice(0, book.done.indexOf(last)) };
  const deal = sheet.deals.at(-1);
  const latest = book.queue.filter(({ kind }) => kind !== "undo").at(-1);
  const queue = book.queue.filter((step) => step !== latest || step.id !== deal.id);
  const done = book.done.filter(({ played }) => played < sheet.deals.length);
  return withStep({ ...book, queue, done }, undoStep(deal, sheet.deals.length));
}
