// The screen on which a deal is entered: seats, one line of guidance, a pad, and the bar that saves.

import { button, h, kept } from "../parts/dom.js";
import { cardPad, padSwitch, valuePad } from "../parts/pads.js";
import { singleTap } from "../parts/taps.js";
import { faultSentence, say } from "../parts/words.js";
import { sameDeal } from "../queue/compare.js";
import * as drafts from "../queue/draft.js";
import { handIn, SITS_OUT } from "../rules/hands.js";
import { mendedHands, save } from "./mending.js";
import { knockerChoices, knockerQuestion, payerChoices } from "./names.js";
import { outcomeOf } from "./outcome.js";
import { placesPad } from "./places.js";
import { seatGrid, seatTile } from "./seats.js";
import { showTotals } from "./totals.js";

const TOTALS_EVERY = 10;

/** Lies in the same place as its siblings, and stays laid out as it last was while it is not `shown`. */
const layer = (shown, describe) =>
  shown ? h("div", null, describe()) : kept([], () => h("div", { class: "behind" }, describe()));

/** Returns what describes the screen. A tap must show at once on a slow phone, so all it leaves alone is `kept`. */
export function entryScreen(keeper) {
  const enter = (change) => (tapped) => keeper.edit((old, table) => change(old, table, tapped));
  const [onHand, onCard] = [enter(drafts.withHand), enter(drafts.withCard)];
  const sitOut = kept([], () => button({ id: "sit-out" }, singleTap(() => onHand(SITS_OUT)), say("sits_out")));

  const takeBack = (id, disabled) =>
    kept([disabled], () =>
      button({ id, class: "take-back", disabled, "aria-label": say("card_back") }, enter(drafts.withoutLastCard), "⌫"),
    );

  return () => {
    const { before: table, mending, draft, pad, seat, entry, faults, outcome, canSave } = keeper;
    const now = { keeper, table, mending, draft, pad, seat, entry, faults, outcome };
    const saving = kept([String(keeper.pads), pad, canSave], () => bar(keeper));
    if (pad === "places") return [placesPad(now), saving];
    const tapping = seat !== undefined;
    const line = guidance(now);
    const [byCards, hasCard] = [pad === "cards", drafts.hasCard(draft)];
    const guide = [
      layer(tapping, () => [framed(tapping && line, tapping && faults.length > 0), sitOut, byCards && takeBack("card-back", !hasCard)]),
      layer(!tapping, () => [
        h("h2", { id: "question" }, say(question(now))),
        byCards && hasCard && takeBack("last-card-back", false),
      ]),
    ];
    const panel = [
      layer(tapping && pad === "values", () => kept([table.options], () => valuePad(table.options, onHand))),
      layer(tapping && pad === "cards", () => cardPad(table.options, drafts.usedCards(draft, table), onCard)),
      layer(!tapping, () => choosing(now, !tapping && line)),
    ];
    return [
      seatGrid(table.seats.map((player) => tile(player, now))),
      h("div", { class: "guide layers" }, guide),
      h("div", { class: "panel layers" }, panel),
      saving,
    ];
  };
}

/** Names stand below it too, and whoever has come to mend a hand must not take those for the seats. */
function question(now) {
  if (now.pad === "payers") return "who_pays";
  return now.mending && !now.keeper.canSave ? "mend_hint" : knockerQuestion(now);
}

const framed = (line, grows) => h("div", { class: "said" }, h("div", { class: grows ? null : "frame" }, line));

const bar = (keeper) =>
  h(
    "div",
    { class: "pad-bar" },
    padSwitch(keeper.pads, keeper.pad, (chosen) => keeper.choosePad(chosen)),
    button({ id: "save", class: "primary", disabled: !keeper.canSave }, () => save(keeper), say("save")),
  );

function tile(player, { keeper, table, mending, draft, seat: current, entry, faults, outcome }) {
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
    const onclick = () => keeper.edit(tapped);
    return seatTile(player, table, { ...turn, text, knocked, pays, fault, onclick, isPast: Boolean(mending) });
  });
}

function guidance({ keeper, table, mending, draft, pad, seat, entry, faults, outcome }) {
  const line = (kind, ...text) => h("p", { id: "guidance", class: kind, role: "status" }, text);
  const [fault] = faults;
  const last = table.deals.at(-1);
  if (draft.needsCards) return line("fault", say("cards_decide"), " ", h("b", null, say("cards_of", table.seats[seat])));
  if (fault) {
    const name = table.seats[fault.seat]?.name;
    const isMissing = fault.code === "missing_hand" && !fault.case;
    return line("fault", name && h("b", null, name, ": "), isMissing ? say("tap_hand") : faultSentence(fault));
  }
  if (mending && seat === undefined && outcome && !keeper.canSave) {
    return line("hint", mending.overtaken && h("b", null, say("mended_elsewhere"), " "), say(pad === "payers" ? "mend_payers" : "mend_knocker"));
  }
  if (outcome && seat === undefined) {
    const repeats = last && !entry.payers && sameDeal(last, entry, table.options);
    return line("outcome", mending && mendedHands(mending, entry), outcomeOf(outcome), repeats && h("em", null, " ", say("same_as_last", last)));
  }
  if (last && !mending && !drafts.isStarted(draft) && draft.seat === null) {
    const totals = button({ id: "show-totals" }, singleTap(() => showTotals(keeper)), say("totals_after", last));
    if (last.number % TOTALS_EVERY === 0) return line("offer", totals);
    return line("last", h("b", null, say("deal_number", last), ": "), outcomeOf(table));
  }
  if (pad === "payers") return line("last", say("tap_payers"));
  return line("ask", say(pad === "cards" ? "cards_of" : "hand_of", table.seats[seat]));
}

/** The outcome stands below the choices, so that its length never moves them under the finger. */
function choosing(now, line) {
  const buttons = now.pad === "payers" ? payerChoices(now) : knockerChoices(now);
  const choices = h("div", { class: "choices", role: "group", "aria-labelledby": "question" }, buttons);
  return h("div", { class: "choosing" }, choices, framed(line));
}
