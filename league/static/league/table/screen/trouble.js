// What the scorekeeper is asked when the server does not take what waits. Nothing is decided for them.

import { button, h } from "../parts/dom.js";
import { say } from "../parts/words.js";
import * as choices from "../queue/choices.js";
import { holdsHands } from "../queue/steps.js";
import { checkDeal } from "../rules/checks.js";
import { replay } from "../rules/replay.js";
import { dealList, versionTable } from "./deal-list.js";
import { answer, openDialog } from "./dialog.js";
import { fileButton, namesAt } from "./menu.js";

const paragraph = (...text) => h("p", null, text);
const stack = (...buttons) => h("div", { class: "stack" }, buttons);

export function troubleDialog(keeper) {
  const { trouble } = keeper.sync;
  if (!trouble) return null;
  const choose = (id, text, change, primary) =>
    answer({ id, class: primary ? "primary" : null }, () => keeper.decide((book) => change(book, trouble)), text);
  const shown = QUESTIONS[trouble.kind]({ keeper, ...keeper.store.book, trouble, choose });
  return { dismiss: "later", ...shown };
}

function stepText(step, table) {
  if (step.kind === "undo") return say("undo_deal", step);
  const text = say({ leave: "leaves", return: "is_back", end: "end_early", resume: "resume" }[step.event]);
  return step.seat === null ? text : `${table.seats[step.seat]?.name ?? "?"} ${text}`;
}

/** The waiting deals with the way to a file, and the last resort of giving them up. */
function waitingDeals({ keeper, queue }) {
  const { table } = keeper;
  const ids = queue.filter(holdsHands).map((step) => step.deal ?? step.id);
  const deals = table.deals.filter(({ id }) => ids.includes(id));
  const giveUp = () => ({
    title: say("give_up"),
    dismiss: "cancel",
    body: [
      paragraph(say("give_up_means")),
      stack(answer({ id: "agree", class: "danger" }, () => keeper.decide(choices.dropAll), say("give_up"))),
    ],
  });
  return [
    queue.length > 0 && h("h3", null, say("only_on_phone")),
    deals.length > 0 && dealList({ ...table, deals }, [], false),
    queue.filter((step) => !holdsHands(step)).map((step) => paragraph(stepText(step, table))),
    stack(fileButton(keeper), queue.length > 0 && button({ id: "give-up" }, () => openDialog(giveUp), say("give_up"))),
  ];
}

function rival(now) {
  const { queue, trouble, choose } = now;
  const { server, changes } = trouble;
  const number = changes.known.length + 1;
  const versions = [
    [say("on_this_phone"), queue[0].entry],
    [say("already_saved"), changes.newer[0]],
  ];
  const behind = queue.filter(holdsHands).length - 1;
  return {
    title: say("entered_twice", { number }),
    body: [
      paragraph(say("which_is_right")),
      versionTable(versions, namesAt(replay(server), number), server.options),
      h(
        "div",
        { class: "stack pairs" },
        choose("keep-mine", say("keep_mine"), choices.keepMine),
        choose("keep-theirs", say("keep_theirs"), choices.keepTheirs),
      ),
      stack(choose("keep-both", say("keep_both"), choices.keepBoth)),
      behind > 0 && paragraph(say("later_deals_stay", { count: behind })),
    ],
  };
}

function stintText({ name, first_deal, last_deal }) {
  const facts = { name, first: first_deal, last: last_deal };
  return say(last_deal === null ? "sits_from" : last_deal < first_deal ? "never_sat" : "sits_from_to", facts);
}

function changed(now) {
  const { queue, trouble, choose } = now;
  const { server, changes } = trouble;
  const table = replay(server);
  // Before a waiting deal, newer deals are not listed: each is put beside it in a question of its own.
  const newer = queue[0].kind === "deal" ? [] : changes.newer;
  const added = newer.map((after) => ({ number: server.deals.indexOf(after) + 1, after }));
  const dealChange = ({ number, before, after }) => {
    const versions = [[say("before"), before], [say("now"), after]].filter(([, deal]) => deal);
    const title = say(before && after ? "deal_changed" : before ? "deal_removed" : "deal_added", { number });
    return [h("h3", null, title), versionTable(versions, namesAt(table, number), server.options)];
  };
  const seatChange = ({ before, after }) => [
    h("h3", null, say("seating_changed")),
    before.length > 0 && paragraph(h("b", null, say("before"), ": "), before.map(stintText).join("; ")),
    paragraph(h("b", null, say("now"), ": "), after.map(stintText).join("; ") || "–"),
  ];
  return {
    title: say("sheet_changed"),
    body: [
      [...changes.deals, ...added].map(dealChange),
      changes.seats.map(seatChange),
      stack(choose("send-on", say("send_on"), choices.acceptChanges, true)),
      waitingDeals(now),
    ],
  };
}

function refused(now) {
  const { base, queue, trouble, choose } = now;
  const [step] = queue;
  const table = replay(base);
  const reasons = trouble.errors.map(({ seat, message }) =>
    h("p", { class: "notice error" }, table.seats[seat] && h("b", null, table.seats[seat].name, ": "), message),
  );
  if (!holdsHands(step)) {
    const drop = choose("drop", say("leave_as_is"), choices.dropFirst, true);
    return { title: say("step_refused", { step: stepText(step, table) }), body: [reasons, stack(drop)] };
  }

  const number = base.deals.findIndex(({ id }) => id === step.deal) + 1 || base.deals.length + 1;
  const fitted = choices.fitted(step.entry, table);
  const differs = JSON.stringify(fitted) !== JSON.stringify(step.entry);
  const fits = step.kind === "deal" && differs && !checkDeal(fitted, table).length;
  const wasEnded = step.kind === "deal" && table.ended_early && !table.playedOut;
  const versions = [[say("on_this_phone"), step.entry], fits && [say("would_fit"), fitted]].filter(Boolean);
  return {
    title: say("deal_refused", { number }),
    body: [
      reasons,
      versionTable(versions, namesAt(table, number), base.options),
      fits && paragraph(say("fit_means")),
      stack(
        fits && choose("fit", say("send_fitted"), choices.fitAll, true),
        wasEnded && choose("add-before-end", say("add_before_end"), choices.addBeforeEnd, true),
        choose("drop", say("drop_deal", { number }), choices.dropFirst),
      ),
      waitingDeals(now),
    ],
  };
}

const QUESTIONS = {
  rival,
  changed,
  refused,
  locked: (now) => ({
    title: say("locked_title"),
    body: [paragraph(say("locked_means", { count: now.trouble.server.deals.length })), waitingDeals(now)],
  }),
  gone: (now) => ({ title: say("gone_title"), body: [paragraph(say("gone_means")), waitingDeals(now)] }),
  behind: ({ keeper, trouble: { server, changes } }) => {
    const number = changes.known.length + 1;
    return {
      title: say("behind_title", { number }),
      dismiss: "close",
      body: [
        versionTable([[say("already_saved"), changes.newer[0]]], namesAt(replay(server), number), server.options),
        paragraph(say("behind_means")),
        stack(answer({ id: "catch-up", class: "primary" }, () => keeper.clear(), say("catch_up"))),
      ],
    };
  },
};
