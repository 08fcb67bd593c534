// The server was restored from a backup: what it has forgotten goes back to the front of the queue.

import { isHand } from "../rules/hands.js";
import { sameDeal } from "./compare.js";
import { afterStep, correctionStep, entryOf, eventStep, insertStep, strikeStep, undoStep } from "./steps.js";

/** How many of `deals` lead up to the last one that `others` has too. */
function sharedLength(deals, others) {
  const ids = new Set(others.map(({ id }) => id));
  return deals.map(({ id }) => ids.has(id)).lastIndexOf(true) + 1;
}

/** The base without what was inserted, struck or corrected among the backup's deals, and the steps that do it again. */
function unmended({ base, undone }, server) {
  const mends = [];
  let sheet = base;
  const takeBack = (step, back) => {
    mends.unshift(step);
    sheet = afterStep(sheet, back);
  };
  const within = (one, other) => [...one.deals.slice(0, sharedLength(one.deals, other.deals)).entries()];
  const find = ({ deals }, deal) => deals.find(({ id }) => id === deal.id);
  for (const [index, deal] of within(base, server)) {
    const old = find(server, deal);
    const stayed = base.stints.filter(({ last_deal }) => last_deal === index + 1).map(({ seat }) => seat);
    if (!old) takeBack(insertStep(deal, base.deals[index + 1], stayed), strikeStep(deal));
    else if (!old.corrected && !sameDeal(deal, old, base.options))
      takeBack(correctionStep(deal, deal), correctionStep(deal, old));
  }
  for (const [index, deal] of within(server, base)) {
    const next = server.deals.slice(index).find((later) => find(base, later));
    if (!find(base, deal) && undone.includes(deal.id)) takeBack(strikeStep(deal, index + 1), insertStep(deal, next));
  }
  return { base: sheet, mends };
}

export function offeredAgain(book, server) {
  const { base, mends } = unmended(book, server);
  const kept = sharedLength(base.deals, server.deals);
  const lost = base.deals.slice(kept);

  // Only leaving and coming back are the table's to repeat: a substitute is the organiser's.
  const theirs = (stint) => {
    const [our, their] = [base, server].map(({ stints }) => stints.filter(({ seat }) => seat === stint.seat).at(-1));
    return our === stint && their?.first_deal === stint.first_deal ? their : stint;
  };
  const moved = base.stints.filter((stint) => stint.last_deal !== theirs(stint).last_deal);
  const playsOn = ({ seat }) => lost.some(({ hands }) => isHand(hands[seat]));
  const back = moved.filter((stint) => theirs(stint).last_deal !== null && playsOn(stint));
  const left = moved.filter(
    (stint) => (stint.last_deal ?? -1) >= kept && (theirs(stint).last_deal === null || back.includes(stint)),
  );
  const leaving = (played) =>
    left.filter((stint) => stint.last_deal === played).map(({ seat }) => eventStep("leave", seat));
  const asBackedUp = (stint) =>
    [...back, ...left].includes(stint) ? { ...stint, last_deal: theirs(stint).last_deal } : stint;

  const onlyThere = server.deals.slice(sharedLength(server.deals, base.deals));
  const undone = onlyThere.filter(({ id }) => book.undone.includes(id));
  const resumed = server.ended_early && lost.length > 0;
  const steps = [
    resumed ? eventStep("resume") : [],
    undone.map((deal) => undoStep(deal, server.deals.indexOf(deal) + 1)).reverse(),
    back.map(({ seat }) => eventStep("return", seat)),
    leaving(kept),
    lost.map((deal, index) => [{ kind: "deal", id: deal.id, entry: entryOf(deal) }, leaving(kept + index + 1)]),
    mends,
    base.ended_early && (resumed || !server.ended_early) ? eventStep("end") : [],
  ];
  const { ended_early } = server;
  const deals = [...base.deals.slice(0, kept), ...undone];
  return {
    ...book,
    answers: {},
    base: { ...base, ended_early, deals, stints: base.stints.map(asBackedUp) },
    queue: [...steps.flat(3), ...book.queue],
  };
}
