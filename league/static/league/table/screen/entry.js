// The screen on which a deal is entered: seats, one line of guidance, a pad, and the bar that saves.

import { button, h } from "../parts/dom.js";
import { cardPad, padSwitch, valuePad } from "../parts/pads.js";
import { singleTap } from "../parts/taps.js";
import { faultSentence, say } from "../parts/words.js";
import { sameDeal } from "../queue/compare.js";
import * as drafts from "../queue/draft.js";
import { handIn, SITS_OUT } from "../rules/hands.js";
import { knockerChoice, payerChoice } from "./names.js";
import { outcomeOf } from "./outcome.js";
import { seatGrid, seatTile } from "./seats.js";

export function entryScreen(keeper) {
  const { table, draft, pad, seat, entry, faults, outcome, canSave } = keeper;
  const now = { keeper, table, draft, pad, seat, entry, faults, outcome };
  const middle = seat === undefined ? choosing(now) : tapping(now);
  return [
    seatGrid(table.seats.map((player) => tile(player, now))),
    h("div", { class: "guide" }, middle.guide),
    h("div", { class: "panel" }, middle.panel),
    h(
      "div",
      { class: "pad-bar" },
      padSwitch(keeper.pads, pad, (chosen) => keeper.choosePad(chosen)),
      button({ id: "save", class: "primary", disabled: !canSave }, () => keeper.save(), say("save")),
    ),
  ];
}

function tile(player, { keeper, table, draft, pad, seat: current, entry, faults, outcome }) {
  const { seat } = player;
  const holdsAce = handIn(entry.hands[seat], table.options)?.aces > 0;
  const tapped = (old) => {
    if (pad !== "payers") return drafts.atSeat(old, seat);
    return old.hands[seat] === SITS_OUT ? drafts.withSittingOut(old, seat) : drafts.withPayer(old, seat);
  };
  return seatTile(player, table, {
    ...(seat === current && { current: true, begun: draft.cards, typed: draft.typed }),
    text: entry.hands[seat],
    knocked: entry.knocker === seat,
    pays: (entry.payers ?? outcome?.deals.at(-1).paid)?.includes(seat),
    fault: faults.find((fault) => fault.seat === seat || (fault.code === "too_many_aces" && holdsAce)),
    onclick: () => keeper.edit(tapped),
  });
}

function guidance({ table, draft, pad, seat, entry, faults, outcome }) {
  const line = (kind, ...text) => h("p", { id: "guidance", class: kind, role: "status" }, h("span", null, text));
  const [fault] = faults;
  const last = table.deals.at(-1);
  if (fault) {
    const name = table.seats[fault.seat]?.name;
    return line("fault", name && h("b", null, name, ": "), faultSentence(fault));
  }
  if (outcome && seat === undefined) {
    const repeats = last && !entry.payers && sameDeal(last, entry, table.options);
    return line("outcome", outcomeOf(outcome), repeats && h("em", null, " ", say("same_as_last", last)));
  }
  if (last && !drafts.isStarted(draft) && draft.seat === null) {
    return line("last", h("b", null, say("deal_number", last), ": "), outcomeOf(table));
  }
  if (pad === "payers") return line("last", say("tap_payers"));
  return line("ask", say(pad === "cards" ? "cards_of" : "hand_of", table.seats[seat]));
}

function tapping(now) {
  const { keeper, table, draft, pad } = now;
  const enter = (change) => (tapped) => keeper.edit((old, current) => change(old, current, tapped));
  const sitOut = button({ id: "sit-out" }, singleTap(() => enter(drafts.withHand)(SITS_OUT)), say("sits_out"));
  const panel =
    pad === "values"
      ? valuePad(table.options, enter(drafts.withHand))
      : cardPad(table.options, drafts.usedCards(draft, table), enter(drafts.withCard));
  return { guide: [guidance(now), sitOut], panel };
}

/** The outcome stands below the choices, so that its length never moves them under the finger. */
function choosing(now) {
  const { question, buttons } = now.pad === "payers" ? payerChoice(now) : knockerChoice(now);
  const choices = h("div", { class: "choices", role: "group", "aria-labelledby": "question" }, buttons);
  return {
    guide: h("h2", { id: "question" }, say(question)),
    panel: h("div", { class: "choosing" }, choices, guidance(now)),
  };
}
