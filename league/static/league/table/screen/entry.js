// The screen on which a deal is entered: seats, one line of guidance, a pad, and the bar that saves.

import { button, h, kept } from "../parts/dom.js";
import { cardPad, padSwitch, valuePad } from "../parts/pads.js";
import { singleTap } from "../parts/taps.js";
import { faultSentence, say } from "../parts/words.js";
import { sameDeal } from "../queue/compare.js";
import * as drafts from "../queue/draft.js";
import { handIn, SITS_OUT } from "../rules/hands.js";
import { knockerChoices, knockerQuestion, payerChoices } from "./names.js";
import { outcomeOf } from "./outcome.js";
import { seatGrid, seatTile } from "./seats.js";

/**
 * Returns what describes the screen. A tap must show at once on a slow phone, so all that it leaves alone is
 * `kept`, and the panels that are not in use stay laid out behind the one that is.
 */
export function entryScreen(keeper) {
  const enter = (change) => (tapped) => keeper.edit((old, table) => change(old, table, tapped));
  const [onHand, onCard] = [enter(drafts.withHand), enter(drafts.withCard)];
  const sitOut = button({ id: "sit-out" }, singleTap(() => onHand(SITS_OUT)), say("sits_out"));
  const panels = {
    values: ({ table }) => kept([table.options], () => valuePad(table.options, onHand)),
    cards: ({ table, draft }) => cardPad(table.options, drafts.usedCards(draft, table), onCard),
    names: choosing,
  };

  return () => {
    const { table, draft, pad, seat, entry, faults, outcome, canSave } = keeper;
    const now = { keeper, table, draft, pad, seat, entry, faults, outcome };
    const inUse = seat === undefined ? "names" : pad;
    const panel = (name) =>
      name === inUse
        ? h("div", null, panels[name](now))
        : kept([], () => h("div", { class: "behind" }, panels[name]({ ...now, isBehind: true })));
    return [
      seatGrid(table.seats.map((player) => tile(player, now))),
      h("div", { class: "guide" }, inUse === "names" ? question(now) : [guidance(now), kept([], () => sitOut)]),
      h("div", { class: "panel" }, Object.keys(panels).map(panel)),
      kept([table.options, pad, canSave], () => bar(keeper)),
    ];
  };
}

/** Measuring lays out what is hidden, so that the first tap that shows it does not have to. */
export function layOutBehind() {
  for (const panel of document.querySelectorAll(".behind > *")) panel.getBoundingClientRect();
}

const bar = (keeper) =>
  h(
    "div",
    { class: "pad-bar" },
    padSwitch(keeper.pads, keeper.pad, (chosen) => keeper.choosePad(chosen)),
    button({ id: "save", class: "primary", disabled: !keeper.canSave }, () => keeper.save(), say("save")),
  );

function tile(player, { keeper, table, draft, seat: current, entry, faults, outcome }) {
  const { seat } = player;
  const text = entry.hands[seat];
  const knocked = entry.knocker === seat;
  const pays = Boolean((entry.payers ?? outcome?.deals.at(-1).paid)?.includes(seat));
  const holdsAce = () => handIn(text, table.options)?.aces > 0;
  const fault = faults.find((each) => each.seat === seat || (each.code === "too_many_aces" && holdsAce()));
  const tapped = (old) => {
    if (keeper.pad !== "payers") return drafts.atSeat(old, seat);
    return old.hands[seat] === SITS_OUT ? drafts.withSittingOut(old, seat) : drafts.withPayer(old, seat);
  };
  return kept([table, seat === current && draft, text, knocked, pays, fault], () => {
    const turn = seat === current && { current: true, begun: draft.cards, typed: draft.typed };
    return seatTile(player, table, { ...turn, text, knocked, pays, fault, onclick: () => keeper.edit(tapped) });
  });
}

function guidance({ table, draft, pad, seat, entry, faults, outcome }) {
  const line = (kind, ...text) =>
    h("p", { id: "guidance", class: kind, role: "status" }, h("span", { class: "frame" }, h("span", null, text)));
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

const question = (now) => h("h2", { id: "question" }, say(now.pad === "payers" ? "who_pays" : knockerQuestion(now)));

/** The outcome stands below the choices, so that its length never moves them under the finger. */
function choosing(now) {
  const buttons = now.pad === "payers" ? payerChoices(now) : knockerChoices(now);
  const choices = h("div", { class: "choices", role: "group", "aria-labelledby": "question" }, buttons);
  return h("div", { class: "choosing" }, choices, !now.isBehind && guidance(now));
}
