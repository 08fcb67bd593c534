// The screen on which a deal is entered: seats, one line of guidance, a pad, and the bar that saves.

import { button, h, singleTap } from "../parts/dom.js";
import { cardPad, padSwitch, valuePad } from "../parts/pads.js";
import { faultSentence, say } from "../parts/words.js";
import { sameDeal } from "../queue/compare.js";
import * as drafts from "../queue/draft.js";
import { handIn, SITS_OUT } from "../rules/hands.js";
import { outcomeOf } from "./outcome.js";
import { seatGrid, seatTile } from "./seats.js";

export function entryScreen(keeper) {
  const { table, draft, pad, seat, entry, faults, outcome, canSave } = keeper;
  const now = { keeper, table, draft, pad, seat, entry, faults, outcome };
  return [
    seatGrid(table.seats.map((player) => tile(player, now))),
    h("div", { class: "guide" }, guidance(now), sideButton(now)),
    h("div", { class: "panel" }, panel(now)),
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
  const line = (kind, ...text) => h("p", { id: "guidance", class: kind, role: "status" }, text);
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
  if (pad === "payers") return line("ask", say("tap_payers"));
  return line("ask", say(pad === "cards" ? "cards_of" : "hand_of", table.seats[seat]));
}

function sideButton({ keeper, draft, pad, seat, faults }) {
  if (pad === "payers" || (faults.length && faults[0].code !== "missing_hand")) return null;
  if (seat === undefined) return null;
  const sitOut = () => keeper.edit((old, table) => drafts.withHand(old, table, SITS_OUT));
  return draft.hands[seat] !== SITS_OUT && button({ id: "sit-out" }, sitOut, say("sits_out"));
}

function panel(now) {
  const { keeper, table, draft, pad, seat } = now;
  if (pad === "payers") return payerChoice(now);
  if (seat === undefined) return knockerChoice(now);
  const enter = (change) => (tapped) => keeper.edit((old, current) => change(old, current, tapped));
  if (pad === "values") return valuePad(table.options, enter(drafts.withHand));
  return cardPad(table.options, drafts.usedCards(draft, table), enter(drafts.withCard));
}

const playing = ({ table, entry }) => table.seatsIn.filter((seat) => entry.hands[seat] !== SITS_OUT);

function choices(question, buttons) {
  const heading = h("h2", { id: "question" }, question);
  return h("div", { class: "choices", role: "group", "aria-labelledby": "question" }, heading, buttons);
}

function knockerChoice(now) {
  const { keeper, table, entry } = now;
  const hands = entry.hands.map((text) => handIn(text, table.options));
  const needed = table.options.knock_bonus && !hands.some((hand) => ["hosn", "feuer"].includes(hand?.kind));
  const choice = (knocker, label) =>
    button(
      {
        "data-knocker": knocker,
        "aria-pressed": entry.knocker === knocker,
        disabled: hands[knocker]?.kind === "hosn" && entry.knocker !== knocker,
      },
      singleTap(() => keeper.edit((draft) => drafts.withKnocker(draft, knocker))),
      h("span", null, label),
    );
  return choices(say(needed ? "who_knocked" : "anyone_knocked"), [
    playing(now).map((seat) => choice(seat, table.seats[seat].name)),
    table.options.knock_bonus > 0 && choice("unknown", say("unknown_knocker")),
  ]);
}

function payerChoice(now) {
  const { keeper, table, draft } = now;
  const choice = (payer, pressed, change, label) =>
    button(
      { "data-payer": payer, "aria-pressed": pressed },
      singleTap(() => keeper.edit(change)),
      h("span", null, label),
    );
  const nobody = (old) => ({ ...old, payers: [], nobodyPays: !old.nobodyPays });
  return choices(say("who_pays"), [
    playing(now).map((seat) =>
      choice(seat, draft.payers.includes(seat), (old) => drafts.withPayer(old, seat), table.seats[seat].name),
    ),
    choice("nobody", Boolean(draft.nobodyPays), nobody, say("nobody")),
  ]);
}
