// The questions of the queue, in words. No answer is preselected, and nothing is decided for the table.

import { button, h } from "../parts/dom.js";
import { faultSentence, say, sayOf } from "../parts/words.js";
import { entryOf, holdsHands } from "../queue/steps.js";
import { SITS_OUT } from "../rules/hands.js";
import { replay } from "../rules/replay.js";
import { dealList, versionTable } from "./deal-list.js";
import { answer, openDialog } from "./dialog.js";
import { fileButton, stepText } from "./menu.js";
import { namesAt } from "./outcome.js";
import { placeList } from "./result.js";

const paragraph = (...text) => h("p", null, text);
const stack = (...buttons) => h("div", { class: "stack" }, buttons);
const pair = (...buttons) => h("div", { class: "stack pairs" }, buttons);
const fault = (table, seat, text) =>
  h("p", { class: "notice error" }, table.seats[seat] && h("b", null, table.seats[seat].name, ": "), text);

export const topicOf = ({ kind, key }) => `${kind} ${key}`;

export function troubleDialog(keeper) {
  const { question, table } = keeper;
  if (!question) return null;
  const sheet = question.server ? replay(question.server) : table;
  /** The next question takes this one's place, also over a deal that is being tapped. */
  const choose = (choice, text, facts = question) => {
    const act = () => {
      keeper.answer(choice);
      openDialog(() => troubleDialog(keeper));
    };
    return question.answers.includes(choice) && button({ id: `answer-${choice}` }, act, say(text, facts));
  };
  const compared = (...versions) => {
    const shown = versions.filter(([, deal]) => deal).map(([title, deal]) => [say(title), entryOf(deal)]);
    const names = question.theirs ? namesAt(sheet, question.number) : namesAt(table, question.mine[0].number);
    return versionTable(shown, names, sheet.options);
  };
  const shown = QUESTIONS[question.kind]({ ...question, keeper, table, saved: sheet, choose, compared });
  const again = question.kind !== "preview" && stack(choose("again", "answer_again"));
  return { dismiss: "later", ...shown, about: topicOf(question), body: [shown.body, again] };
}

/** The way to a file, and the last resort of giving up what waits. */
function waitingDeals({ keeper, table, answers }) {
  const { queue } = keeper.store.book;
  const ids = queue.filter(holdsHands).map((step) => step.deal ?? step.id);
  const deals = table.deals.filter(({ id }) => ids.includes(id));
  const giveUp = () => ({
    title: say("give_up"),
    dismiss: "cancel",
    body: [
      paragraph(say("give_up_means")),
      stack(answer({ id: "agree", class: "danger" }, () => keeper.answer("give-up"), say("give_up"))),
    ],
  });
  return [
    queue.length > 0 && h("h3", null, say("only_on_phone")),
    deals.length > 0 && dealList({ ...table, deals }, { withTotals: false }),
    queue.filter((step) => !holdsHands(step)).map((step) => paragraph(stepText(step, table))),
    stack(
      fileButton(keeper),
      answers.includes("give-up") && button({ id: "give-up" }, () => openDialog(giveUp), say("give_up")),
    ),
  ];
}

const sideBySide = ({ compared, mine, theirs }) => compared(["on_this_phone", mine[0]], ["already_saved", theirs[0]]);

function differ(now) {
  const { answers, counts, choose } = now;
  const all = (choice, text) => choose(choice, text, { count: counts?.[choice] });
  const isAlike = answers.includes("same");
  return {
    title: say(isAlike ? "one_or_two" : "entered_twice", now),
    body: [
      sideBySide(now),
      h("h3", null, say(isAlike ? "one_deal" : "which_is_right")),
      pair(
        choose("mine", "keep_mine"),
        choose("theirs", "keep_theirs"),
        choose("same", "counts_once"),
        all("all-same", "all_same"),
      ),
      counts && h("h3", null, say("which_was_first")),
      pair(choose("mine-first", "mine_first"), choose("theirs-first", "theirs_first")),
      pair(all("all-mine-first", "all_mine_first"), all("all-theirs-first", "all_theirs_first")),
    ],
  };
}

function missed({ mine, theirs, table, saved, choose }) {
  const [deals, sheet] = mine.length ? [mine, table] : [theirs, saved];
  const shown = sheet.deals.filter(({ id }) => deals.some((deal) => deal.id === id));
  const count = { count: deals.length };
  return {
    title: say(mine.length ? "missing_there" : "missing_here", count),
    body: [
      dealList({ ...sheet, deals: shown }, { withTotals: false }),
      pair(choose("count", "was_played", count), choose("drop", "was_not_played", count)),
      stack(choose("apart", "later_ones_apart")),
    ],
  };
}

function stintText({ name, first_deal, last_deal }) {
  const facts = { name, first: first_deal, last: last_deal };
  if (last_deal === first_deal) return say("sits_once", facts);
  return say(last_deal === null ? "sits_from" : last_deal < first_deal ? "never_sat" : "sits_from_to", facts);
}

/** Whoever was seated while this phone had no signal has no hand in the deals that waited. */
function missingHands(table, steps, seat) {
  const waiting = table.deals.filter(({ id }) => steps.some((step) => step.id === id));
  const without = waiting.filter(({ hands }) => hands[seat] === SITS_OUT);
  if (!without.length) return null;
  const name = namesAt(table, without[0].number)[seat];
  const numbers = without.map(({ number }) => number).join(", ");
  return h("p", { class: "notice" }, say("lacks_hands", { name, numbers }));
}

function preview({ keeper, sheet, steps, seats, choose }) {
  const table = replay(sheet);
  const sitters = (seat) => sheet.stints.filter((stint) => stint.seat === seat).map(stintText);
  return {
    title: table.deals[0]?.places ? say("the_places") : say("will_have", { count: table.deals.length }),
    body: [
      [...new Set(seats)].map((seat) => [paragraph(sitters(seat).join("; ")), missingHands(table, steps, seat)]),
      pair(choose("send", steps.length ? "send_like_this" : "keep_like_this"), choose("again", "answer_again")),
      !table.deals[0]?.places && dealList(table, { waiting: steps }),
      table.options.scoring === "tokens" && placeList(table).at(-1),
      stack(fileButton(keeper)),
    ],
  };
}

function refused(now) {
  const { step, errors, table, choose } = now;
  const reasons = errors.map(({ seat, message }) => fault(table, seat, message));
  if (!holdsHands(step)) {
    return {
      title: say("step_refused", { step: stepText(step, table) }),
      body: [reasons, stack(choose("drop", "leave_as_is"))],
    };
  }
  const deal = table.deals.find(({ id }) => id === (step.deal ?? step.id)) ?? { number: table.deals.length + 1 };
  return {
    title: say("deal_refused", deal),
    body: [reasons, stack(choose("drop", "drop_deal", deal)), waitingDeals(now)],
  };
}

function locked(now) {
  const { voided, season, regulars, deals } = now.saved;
  const count = { count: deals.length };
  const means = voided ? say("voided") : say(regulars ? "regulars_locked" : season === null ? "friendly_confirmed" : "locked_means", count);
  return { title: say("locked_title"), body: [paragraph(means), waitingDeals(now)] };
}

function places({ mine, theirs, compared, choose }) {
  const shown = ([first]) => first.places && first;
  const byDeals = (deals, text) => !shown(deals) && paragraph(say(text, { count: deals.length }));
  return {
    title: say("game_entered_twice"),
    body: [
      compared(["on_this_phone", shown(mine)], ["already_saved", shown(theirs)]),
      byDeals(mine, "deals_here"),
      byDeals(theirs, "deals_there"),
      pair(choose("mine", "keep_mine"), choose("theirs", "keep_theirs")),
    ],
  };
}

const QUESTIONS = {
  differ,
  places,
  unstarted: (now) => ({
    title: say("unstarted_title"),
    body: [paragraph(now.errors[0].message), paragraph(say("unstarted_means")), waitingDeals(now)],
  }),
  others: (now) => ({
    title: say("others_title"),
    body: [paragraph(sayOf("others_means", namesAt(now.saved, 1))), waitingDeals(now)],
  }),
  missed,
  preview,
  refused,
  locked,
  gone: (now) => ({ title: say("gone_title"), body: [paragraph(say(now.table.regulars ? "regulars_gone" : "gone_means")), waitingDeals(now)] }),
  order: (now) => ({
    title: say("other_order"),
    body: [
      sideBySide(now),
      h("h3", null, say("which_was_deal", now)),
      pair(now.choose("mine", "mine_first"), now.choose("theirs", "theirs_first")),
      stack(now.choose("apart", "look_alike")),
    ],
  }),
  doubled: (now) => ({
    title: say("saved_elsewhere", now),
    body: [
      sideBySide(now),
      pair(
        now.choose("mine", "keep_mine"),
        now.choose("theirs", now.answers.includes("mine") ? "keep_theirs" : "counts_once"),
      ),
      stack(now.choose("new", "is_new_deal")),
    ],
  }),
  stayed: (now) => ({
    title: say("still_played", now),
    body: [
      paragraph(say(now.successor ? "replaced_there" : "left_there", now)),
      now.compared(["on_this_phone", now.mine[0]]),
      pair(now.choose("yes", "yes_played"), now.choose("no", now.successor ? "no_successor" : "no_had_left")),
    ],
  }),
  left: (now) => ({
    title: say("has_left_title", now),
    body: [paragraph(say("played_there", now)), pair(now.choose("yes", "left_after"), now.choose("no", "plays_on"))],
  }),
  unfit: (now) => ({
    title: say("deal_refused", now),
    body: [
      now.faults.map((each) => fault(now.saved, each.seat, faultSentence(each))),
      now.compared(["on_this_phone", now.mine[0]], ["would_fit", now.entry]),
      now.entry && paragraph(say("fit_means")),
      stack(now.choose("fit", "count_fitted"), now.choose("drop", now.key === "over" ? "drop_the_rest" : "drop_deal")),
      stack(fileButton(now.keeper)),
    ],
  }),
  ended: (now) => ({
    title: say("ended_meanwhile"),
    body: [stack(now.choose("count", "add_before_end"), now.choose("drop", "drop_after_end")), waitingDeals(now)],
  }),
  played_on: (now) => ({
    title: say("played_on"),
    body: [paragraph(say("played_on_means", now)), pair(now.choose("end", "end_now"), now.choose("play-on", "resume"))],
  }),
  behind: (now) => ({
    title: say("behind_title", now),
    dismiss: "close",
    body: [
      now.compared(["already_saved", now.theirs[0]]),
      paragraph(say("behind_means")),
      stack(now.choose("catch-up", "catch_up")),
    ],
  }),
};
