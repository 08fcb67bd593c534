// The server was restored from a backup: what it has forgotten goes back to the front of the queue.

import { isHand } from "../rules/hands.js";
import { sharedLength } from "./compare.js";
import { entryOf, eventStep, undoStep } from "./steps.js";

export function offeredAgain(book, server) {
  const { base } = book;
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
    base.ended_early && (resumed || !server.ended_early) ? eventStep("end") : [],
  ];
  const { ended_early } = server;
  const deals = [...base.deals.slice(0, kept), ...undone];
  return {
    ...book,
    base: { ...base, ended_early, deals, stints: base.stints.map(asBackedUp) },
    queue: [...steps.flat(3), ...book.queue],
  };
}
