// Deals as a table, like the paper sheet.

import { handText, smallCards } from "../parts/cards.js";
import { button, classes, h } from "../parts/dom.js";
import { shortNameAt } from "../parts/short-names.js";
import { say } from "../parts/words.js";
import { halvesText, handIn, SITS_OUT } from "../rules/hands.js";

const hidden = (text) => h("span", { class: "visually-hidden" }, " ", text);

/** One seat's part of a deal. `withCards` where there is room for them. */
export function handCell(deal, seat, options, withCards = false) {
  if (deal.places) return deal.places[seat] && say("place", { place: deal.places[seat] });
  const text = deal.hands[seat];
  const hand = handIn(text, options);
  const paid = (deal.paid ?? deal.payers)?.includes(seat);
  return [
    hand ? handText(hand) : text === SITS_OUT && "–",
    deal.knocker === seat && [h("b", { "aria-hidden": true }, "*"), hidden(say("knocks"))],
    paid && (hand ? hidden(say("pays")) : say("pays")),
    withCards && hand?.cards.length > 0 && h("div", null, smallCards(hand.cards, options)),
  ];
}

export const scrolling = (label, table) =>
  h("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": label }, table);

/** The newest deal first. `waiting` are the steps not yet sent. With `open`, a deal or one of its hands can be tapped. */
export function dealList(table, { waiting = [], withTotals = true, open } = {}) {
  if (!table.deals.length) return h("p", { class: "empty" }, say("no_deals"));
  const { stints, options } = table;
  const cell = (deal, { seat, first_deal, last_deal }) => {
    const sat = first_deal <= deal.number && deal.number <= (last_deal ?? deal.number);
    const attributes = { class: classes({ paid: sat && deal.paid.includes(seat) }), onclick: open ? () => open(deal, seat) : null };
    return h("td", attributes, sat && handCell(deal, seat, options));
  };
  const row = (deal) => {
    const notes = [
      waiting.some((step) => (step.deal ?? step.id) === deal.id) && "waits",
      deal.corrected && "corrected",
      !deal.counted && "not_counted",
    ].filter(Boolean);
    const marks = notes.map((note) => h("small", null, " ", say(note)));
    const number = [deal.number, deal.knocker === "unknown" && "?"];
    const head = open ? button({ "data-deal": deal.number }, () => open(deal), number) : number;
    return h("tr", null, h("th", { scope: "row" }, head, marks), stints.map((stint) => cell(deal, stint)));
  };
  const totals =
    withTotals &&
    options.scoring === "points" &&
    h(
      "tr",
      { class: "totals" },
      h("th", { scope: "row" }, h("span", { "aria-hidden": true }, "Σ"), hidden(say("total"))),
      stints.map(({ halves }) => h("td", null, halvesText(halves))),
    );
  const names = stints.map(({ name }) => h("th", { scope: "col" }, shortNameAt(table, name)));
  return [
    scrolling(
      say("all_deals"),
      h(
        "table",
        { class: classes({ "deal-list": true, tappable: open }) },
        h("thead", null, h("tr", null, h("th", { scope: "col" }, say("deal")), names)),
        h("tbody", null, totals, table.deals.map(row).reverse()),
      ),
    ),
    h("p", { class: "helptext" }, say(options.scoring === "tokens" ? "token_legend" : "points_legend")),
  ];
}

/** Versions of one deal side by side, a row for each player. `versions` are pairs of a title and a deal. */
export function versionTable(versions, names, options) {
  const differs = (seat) => {
    const parts = versions.map(([, deal]) => {
      const hand = handIn(deal.hands[seat], options);
      return String([hand?.halves, hand?.kind, deal.knocker === seat, deal.payers?.includes(seat), deal.places?.[seat]]);
    });
    return new Set(parts).size > 1;
  };
  const row = (name, seat) =>
    h(
      "tr",
      { class: classes({ differs: differs(seat) }) },
      h("th", { scope: "row" }, name, differs(seat) && h("small", null, " ", say("differs"))),
      versions.map(([, deal]) => h("td", null, handCell(deal, seat, options, true))),
    );
  const titles = versions.map(([title]) => h("th", { scope: "col" }, title));
  return h(
    "table",
    { class: "versions" },
    h("thead", null, h("tr", null, h("td"), titles)),
    h("tbody", null, names.map(row)),
  );
}
