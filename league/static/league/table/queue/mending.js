// An earlier deal that is being mended, or a forgotten one that is being entered in front of it.
// It has a draft of its own, so that the deal which the table is tapping meanwhile stays as it is.

import { replay } from "../rules/replay.js";
import { atSeat, draftOf, newDraft } from "./draft.js";
import { correctionStep, insertStep } from "./steps.js";

/** The same for two entries only if nothing was changed, cards for a bare value included. */
const spelling = ({ hands, knocker, payers, places }) =>
  JSON.stringify([hands.map((hand) => hand?.split(" ").sort()), knocker, payers, places]);

const draftToMend = (deal) => ({ ...draftOf(deal), nobodyPays: deal.payers?.length === 0 });

export const mendingOf = (deal, seat = null) => ({ deal, draft: atSeat(draftToMend(deal), seat) });
export const insertingBefore = (deal) => ({ deal, inserts: true, draft: newDraft() });

/**
 * The mending on the replayed `table` as it now is, with `before`, the table just before its deal. Null once it cannot go
 * on. If another phone has changed the deal, it starts afresh from there and is `overtaken`.
 */
export function caughtUp(mending, table) {
  if (!mending || mending.table === table) return mending;
  const deal = !table.locked && table.deals.find(({ id }) => id === mending.deal.id);
  if (!deal?.counted) return null;
  const before = replay({ ...table, deals: table.deals.slice(0, deal.number - 1), ended_early: false });
  const isOvertaken = !mending.inserts && spelling(deal) !== spelling(mending.deal);
  return { ...mending, table, before, deal, ...(isOvertaken && { draft: draftToMend(deal), overtaken: true }) };
}

export const changesDeal = ({ inserts, deal }, entry) => Boolean(inserts) || spelling(entry) !== spelling(deal);

export const stepOf = ({ inserts, deal, draft }, entry) =>
  inserts ? insertStep({ ...entry, id: draft.id }, deal) : correctionStep(deal, entry);
