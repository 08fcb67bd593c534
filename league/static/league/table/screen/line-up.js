// Who plays the regulars' next game, in which order, and who deals.

import { button, h } from "../parts/dom.js";
import { say } from "../parts/words.js";
import { isSamePlayer, nextDealer, proposedLineUp, regularsBook } from "../queue/regulars.js";
import { drawDialog, openDialog } from "./dialog.js";

const LONGEST_NAME = 100;

/** `play` gets what `openSheet` needs. */
export function askForLineUp(group, play) {
  const lineUp = proposedLineUp(group);
  const { players } = lineUp;
  let chosenDealer;
  const dealer = () => (chosenDealer?.plays ? chosenDealer : nextDealer(players));
  const field = () => document.getElementById("new-name");
  const typed = () => field().value.trim().replace(/\s+/g, " ");
  const changing = (change) => (event) => {
    event.preventDefault();
    change();
    drawDialog();
  };

  function join() {
    const newcomer = { name: typed() };
    if (!newcomer.name) return field().focus();
    const known = players.find((one) => isSamePlayer(one, newcomer));
    if (!known) players.splice(players.map(({ plays }) => plays).lastIndexOf(true) + 1, 0, newcomer);
    (known ?? newcomer).plays = true;
    field().value = "";
  }

  function passTheDeal() {
    const playing = players.filter(({ plays }) => plays);
    chosenDealer = playing[(playing.indexOf(dealer()) + 1) % playing.length];
  }

  function begin(click) {
    // A name that is typed and not yet added is meant to play, so the tap adds it and shows that first.
    if (typed()) return changing(join)(click);
    const begun = regularsBook(group, lineUp, dealer());
    play({ sheetId: begun.id, begun });
  }

  const row = (one, index) =>
    h(
      "li",
      null,
      button({ role: "checkbox", "aria-checked": one.plays }, changing(() => (one.plays = !one.plays)), h("span", null, one.name)),
      button(
        { "aria-label": say("move_up", one), disabled: !index },
        changing(() => players.splice(index - 1, 2, one, players[index - 1])),
        "↑",
      ),
    );

  openDialog(() => {
    const { min_players: fewest, max_players: most } = group.options;
    const count = players.filter(({ plays }) => plays).length;
    const fits = fewest <= count && count <= most;
    return {
      title: say("who_plays"),
      dismiss: "cancel",
      body: [
        h("ol", { class: "line-up" }, players.map(row)),
        h(
          "form",
          { class: "joining", onsubmit: changing(join) },
          h("input", { id: "new-name", maxlength: LONGEST_NAME, autocomplete: "off", placeholder: say("new_name"), "aria-label": say("new_name") }),
          h("button", { id: "join" }, say("join")),
        ),
        h(
          "div",
          { class: "stack closing" },
          fits
            ? button({ id: "dealer" }, changing(passTheDeal), say("deals_first", dealer()))
            : h("p", { class: "notice" }, say("head_count", { fewest, most })),
          button({ id: "begin", class: "primary", disabled: !fits }, begin, say("begin_with", { count })),
        ),
      ],
    };
  });
}
