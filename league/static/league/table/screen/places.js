// The pad on which a whole game is entered: the players are tapped in the order in which they went out.

import { button, h } from "../parts/dom.js";
import { shortNameAt } from "../parts/short-names.js";
import { singleTap } from "../parts/taps.js";
import { faultSentence, say, sayOf } from "../parts/words.js";
import { withGoingOut, withTie } from "../queue/draft.js";
import { winnerSentence } from "./outcome.js";
import { earlierPoints } from "./seats.js";

export function placesPad({ keeper, table, draft, entry, faults, outcome }) {
  const { out = [] } = draft;
  const edit = (change) => singleTap(() => keeper.edit(change));
  const player = (each) => {
    const { seat, name } = each;
    const isOut = out.flat().includes(seat);
    return button(
      { "data-out": seat, "aria-pressed": isOut },
      edit((old) => withGoingOut(old, seat)),
      h("span", { class: "who" }, shortNameAt(table, name), earlierPoints(each, table)),
      h("b", null, (isOut || outcome) && say("place", { place: entry.places[seat] })),
    );
  };
  const lastTwo = out.slice(-2).flatMap((seats) => seats.map((seat) => table.seats[seat]?.name ?? "?"));
  const tie = out.length > 1 ? sayOf("out_together", lastTwo) : say("tie_hint");
  const [fault] = outcome || !keeper.isEntered ? [] : faults;
  const asked = outcome ? winnerSentence(outcome) : say(out.length ? "who_out_next" : "who_out_first");
  return h(
    "div",
    { class: "panel places-pad" },
    h("h2", { id: "guidance", role: "status" }, fault ? faultSentence(fault) : asked),
    h("div", { class: "choices", role: "group", "aria-labelledby": "guidance" }, table.seats.map(player)),
    button({ id: "tie", disabled: out.length < 2 }, edit(withTie), tie),
  );
}
