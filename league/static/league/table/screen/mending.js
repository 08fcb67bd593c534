// The list of all deals, from which one is mended, struck or inserted, and what such a change would do.

import { button, h } from "../parts/dom.js";
import { say } from "../parts/words.js";
import { sameDeal } from "../queue/compare.js";
import { afterStep, strikeStep, withQueue } from "../queue/steps.js";
import { halvesText, isHand } from "../rules/hands.js";
import { replay } from "../rules/replay.js";
import { dealList, handCell, versionTable } from "./deal-list.js";
import { answer, closeDialog, openDialog } from "./dialog.js";
import { nameAt, namesAt, winnerSentence } from "./outcome.js";
import { tokensOf } from "./seats.js";

const notice = (text) => h("p", { class: "notice" }, text);

export function openDealList(keeper, inserting = false) {
  const open = (deal, seat) => {
    if (!deal.counted) return !inserting && askToStrike(keeper, deal.id);
    closeDialog();
    if (inserting) keeper.insertBefore(deal.id);
    else keeper.mend(deal.id, seat);
  };
  openDialog(() => {
    const { table } = keeper;
    const { queue, aside } = keeper.store.book;
    const mayMend = !table.locked && table.deals.length > 0;
    const mayInsert = mayMend && !inserting && !table.deals[0].places;
    const names = namesAt(table, table.deals.length + 1);
    return {
      title: say(inserting ? "insert_where" : "all_deals"),
      dismiss: inserting ? "cancel" : "close",
      body: [
        mayMend && h("p", { class: "helptext" }, say(inserting ? "tap_the_next" : "tap_to_mend")),
        mayInsert && h("div", { class: "stack" }, button({ id: "insert" }, () => openDealList(keeper, true), say("insert"))),
        dealList(table, { waiting: queue, open: mayMend && open }),
        aside.length > 0 &&
          h(
            "details",
            null,
            h("summary", null, say("set_aside")),
            aside.map((entry) => versionTable([[say("on_this_phone"), entry]], names, table.options)),
          ),
      ],
    };
  });
}

const tableAfter = (keeper, step) => replay(afterStep(withQueue(keeper.store.book), step));
const numbers = (deals) => ({ numbers: deals.map(({ number }) => number).join(", "), count: deals.length });

/** What befalls the later deals, which stay on the sheet as they were entered. */
function sideEffects(before, after) {
  const old = new Map(before.deals.map((deal) => [deal.id, deal]));
  const newly = (test) => after.deals.filter((deal) => old.has(deal.id) && test(deal) && !test(old.get(deal.id)));
  const about = (text, deals, facts) => deals.length > 0 && say(text, { ...numbers(deals), ...facts });
  const ofSeat = ({ seat, name }) => {
    const isLeftOut = ({ counted, hands, seatsIn }) => counted && isHand(hands[seat]) && !seatsIn.includes(seat);
    const lacksHand = ({ counted, hands, payers, seatsIn }) => counted && !payers && !hands[seat] && seatsIn.includes(seat);
    return [about("hand_left_out", newly(isLeftOut), { name }), about("hand_lacking", newly(lacksHand), { name })];
  };
  const isNewResult = after.finished && (!before.finished || winnerSentence(after) !== winnerSentence(before));
  return [
    isNewResult && winnerSentence(after),
    before.finished && !after.finished && say("open_again"),
    about("no_longer_count", newly((deal) => !deal.counted)),
    about("count_again", newly((deal) => deal.counted)),
    after.seats.map(ofSeat),
  ]
    .flat(2)
    .filter(Boolean);
}

/** By seat in a token game, where tokens and places are the seat's, and by stint on a points sheet. */
function standingsOf(table) {
  if (table.options.scoring === "points") return table.stints.map(({ name, halves }) => ({ name, shown: halvesText(halves) }));
  return table.seats.map((seat) => ({ name: seat.name, shown: seat.place ? say("place", seat) : tokensOf(seat) }));
}

function standings(before, after) {
  const was = standingsOf(before);
  const row = ({ name, shown }, index) =>
    JSON.stringify(shown) !== JSON.stringify(was[index].shown) &&
    h("tr", null, h("th", { scope: "row" }, name), h("td", null, was[index].shown), h("td", null, shown));
  const rows = standingsOf(after).map(row).filter(Boolean);
  if (!rows.length) return h("p", { id: "effect" }, say("standing_stays"));
  const titles = h("tr", null, h("td"), ["so_far", "then"].map((title) => h("th", { scope: "col" }, say(title))));
  return h("table", { class: "versions", id: "effect" }, h("thead", null, titles), h("tbody", null, rows));
}

const effect = (before, after) => [standings(before, after), sideEffects(before, after).map(notice)];

export function askToStrike(keeper, id) {
  openDialog(() => {
    const { table } = keeper;
    const deal = table.deals.find((each) => each.id === id);
    if (!deal || table.locked) return null;
    const after = tableAfter(keeper, strikeStep(deal));
    const strike = answer({ id: "agree", class: "danger" }, () => keeper.strike(id), say("strike_deal", deal));
    return {
      title: say("strike_deal", deal),
      dismiss: "cancel",
      body: [
        h("h3", null, say("will_have", { count: after.deals.length })),
        effect(table, after),
        h("div", { class: "stack" }, strike),
        versionTable([[say("deal_number", deal), deal]], namesAt(table, deal.number), table.options),
      ],
    };
  });
}

/** Save. A mended hand on a points sheet changes no more than the screen says, so only there nothing is asked. */
export function save(keeper) {
  const step = keeper.mendingStep;
  if (!step || (step.kind === "correction" && keeper.table.options.scoring === "points")) return keeper.save();
  openDialog(() => {
    const { table, mending, mendingStep } = keeper;
    if (!mendingStep) return null;
    const { number } = mending.deal;
    const beside = mending.inserts ? table.deals.slice(Math.max(number - 2, 0), number) : [];
    const twin = beside.find((deal) => !deal.payers && sameDeal(deal, mendingStep.entry, table.options));
    const agree = answer({ id: "agree", class: "primary" }, () => keeper.save(), say("save"));
    return {
      title: say("what_changes"),
      dismiss: "cancel",
      body: [
        twin && h("p", { class: "notice error" }, say("same_as_last", twin)),
        mending.inserts && h("p", null, say("will_have", { count: table.deals.length + 1 })),
        effect(table, tableAfter(keeper, mendingStep)),
        h("div", { class: "stack" }, agree),
      ],
    };
  });
}

/** The hands that are mended, against what they were: "Resi: 26 → 24." */
export function mendedHands({ deal, before, inserts }, entry) {
  if (inserts || deal.payers || entry.payers) return [];
  const cell = ({ hands, knocker }, seat) => handCell({ hands, knocker }, seat, before.options);
  return before.seatsIn
    .filter((seat) => JSON.stringify(cell(deal, seat)) !== JSON.stringify(cell(entry, seat)))
    .map((seat) => [nameAt(before, seat, deal.number), ": ", cell(deal, seat), " → ", cell(entry, seat), ". "]);
}
