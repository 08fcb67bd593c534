// The sheet's menu, and the questions that it and the undo button ask.

import { button, h } from "../parts/dom.js";
import { say } from "../parts/words.js";
import { isStarted, withSittingOut } from "../queue/draft.js";
import { holderOf } from "../queue/steps.js";
import { isHand, SITS_OUT } from "../rules/hands.js";
import { saveSheetFile } from "../sheet-file.js";
import { versionTable } from "./deal-list.js";
import { answer, closeDialog, openDialog, stayOffline, tell } from "./dialog.js";
import { openDealList } from "./mending.js";
import { namesAt } from "./outcome.js";
import { showTotals } from "./totals.js";

export const fileButton = (keeper) => button({ id: "save-file" }, () => saveSheetFile(keeper.table), say("save_file"));

const EVENT_TEXTS = { leave: "leaves", return: "is_back", end: "end_early", resume: "resume", confirm: "confirm" };

/** Any step but a new deal. */
export function stepText(step, table) {
  const deal = table.deals.find(({ id }) => id === (step.deal ?? step.id));
  if (step.kind === "correction") return say("mend_deal", deal);
  if (step.kind === "insert") return say("insert_deal", deal);
  if (step.kind !== "event") return say(`${step.kind}_deal`, step);
  const text = say(EVENT_TEXTS[step.event]);
  return step.seat === null ? text : `${table.seats[step.seat]?.name ?? "?"} ${text}`;
}

/** `links` has those of the sheet, unless the page is still that of an earlier game. */
export function menu(keeper, links, on) {
  const { table, isOpen } = keeper;
  const link = ({ href, text, lang }) => h("a", { class: "button", href, lang, onclick: stayOffline(keeper) }, text);
  const served = (id) =>
    document.getElementById(id) &&
    (links.name || (id === "table_rules" && !table.regulars)) &&
    answer({ "data-dialog": id }, () => document.getElementById(id).showModal(), say(id));
  return {
    title: say("menu"),
    body: [
      links.name && h("p", { class: "soft" }, links.name),
      h(
        "div",
        { class: "stack pairs" },
        button({ id: "all-deals" }, () => openDealList(keeper), say("all_deals")),
        button({ id: "large-totals" }, () => showTotals(keeper), say("show_totals")),
        links.corrections && link({ href: links.corrections, text: say("correct_or_object") }),
        on.gameBefore && answer({ id: "game-before" }, on.gameBefore, say("game_before")),
        on.lineUp && !table.deals.length && button({ id: "other-players" }, on.lineUp, say("other_players")),
        links.regulars && link({ href: links.regulars, text: say("to_regulars") }),
        served("hand_over"),
        served("live_link"),
        isOpen && isStarted(keeper.draft) && answer({ id: "clear" }, () => keeper.clear(), say("clear")),
      ),
      !table.locked && !table.ended_early &&
        h("ul", { class: "rows" }, table.seats.map((each) => presence(each, keeper))),
      h(
        "div",
        { class: "stack pairs" },
        isOpen && button({ id: "end" }, () => openDialog(() => endQuestion(keeper)), say("end_early")),
        served("table_rules"),
        fileButton(keeper),
        links.site.map(link),
      ),
    ],
  };
}

function presence(player, keeper) {
  const { table, draft, isOpen } = keeper;
  const { seat } = player;
  const hasTokens = table.options.scoring === "tokens";
  const lastDeal = holderOf(table, seat)?.last_deal ?? null;
  const isIn = isOpen && table.seatsIn.includes(seat);
  const hasLeft = lastDeal !== null && lastDeal <= table.deals.length;
  // Who has missed a deal of a token game stays out.
  const mayReturn = hasLeft && (hasTokens ? lastDeal === table.deals.length : isOpen);
  const act = (name, text, handle) =>
    answer({ [`data-${name}`]: seat, "aria-label": `${player.name} ${say(text)}` }, handle, say(text));
  // Leaving takes a player out of the deal being entered, and with that their hand or their payment.
  const leave = () =>
    isHand(draft.hands[seat]) || draft.payers.includes(seat)
      ? tell(say("save_first"), say("leaves_after_saving", player))
      : keeper.announce("leave", seat);
  const buttons = [
    isIn &&
      act("sit-out", draft.hands[seat] === SITS_OUT ? "plays_after_all" : "sits_out", () =>
        keeper.edit((old) => withSittingOut(old, seat)),
      ),
    isIn && (hasTokens || table.seatsIn.length > 2) && act("leave", "leaves", leave),
    mayReturn && act("return", "is_back", () => keeper.announce("return", seat)),
  ].filter(Boolean);
  return buttons.length > 0 && h("li", null, h("span", { class: "name" }, player.name), buttons);
}

function endQuestion(keeper) {
  const unsaved = isStarted(keeper.draft) && h("p", { class: "notice error" }, say("end_drops_entry"));
  const end = answer({ id: "agree", class: "primary" }, () => keeper.announce("end"), say("end_now"));
  return (
    keeper.isOpen && {
      title: say("end_early"),
      dismiss: "cancel",
      body: [unsaved, h("p", null, say("end_means")), h("div", { class: "stack" }, end)],
    }
  );
}

/** The question is about one deal or step: if another phone does something meanwhile, it is withdrawn. */
export function askToUndo(keeper) {
  const [step, deal] = [keeper.lastDone, keeper.table.deals.at(-1)];
  const stillLast = () => keeper.canUndo && (keeper.lastDone ?? keeper.table.deals.at(-1)).id === (step ?? deal).id;
  const undo = () => {
    closeDialog();
    if (stillLast()) keeper.undo();
  };
  openDialog(() => {
    if (!stillLast()) return null;
    const { table } = keeper;
    const agree = (text) => h("div", { class: "stack" }, button({ id: "agree", class: "primary" }, undo, text));
    const asking = (...body) => ({ title: say("undo"), dismiss: "cancel", body });
    if (step) return asking(agree(say("undo_step", { step: stepText(step, table) })));
    if (table.deals.at(-1).corrected) return asking(h("p", null, say("corrected_stays")));
    if (deal.places) return asking(h("p", null, say("undo_places_means")), agree(say("undo_places")));
    return asking(
      versionTable([[say("deal_number", deal), deal]], namesAt(table, deal.number), table.options),
      h("p", null, say("undo_means"), isStarted(keeper.draft) && h("b", null, " ", say("undo_clears"))),
      agree(say("undo_deal", deal)),
    );
  });
}
