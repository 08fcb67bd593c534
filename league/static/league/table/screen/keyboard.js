// Typing in a paper sheet: a hand, `*` for the knocker, Enter. One more Enter saves the deal.

import { atSeat, withHand, withKnocker } from "../queue/draft.js";
import { handIn } from "../rules/hands.js";
import { save } from "./mending.js";

const HAND_CHARACTER = /^[\w .,½=-]$/;
const LONGEST_HAND = 20;
const SHORT_NAMES = { F: "Feuer", H: "Hosn" };

export function listenToKeyboard(shownKeeper) {
  addEventListener("keydown", (event) => {
    const keeper = shownKeeper();
    const { key, ctrlKey, metaKey, altKey, repeat } = event;
    if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
    if (!keeper.takesEntry || !keeper.byHands) return;
    // These two press the button that has the focus, unless a hand is being typed.
    if (["Enter", " "].includes(key) && !keeper.draft.typed && event.target.closest("button, a")) return;
    const act = actionFor(key, keeper);
    if (!act) return;
    event.preventDefault();
    document.activeElement.blur();
    if (!repeat) act();
  });
}

function actionFor(key, keeper) {
  const { seat, draft, before: table } = keeper;
  const edit = (change) => () => keeper.edit(change);
  const typing = (typed) => edit((old) => ({ ...atSeat(old, seat), typed }));
  const moving = (by) => {
    const place = seat === undefined ? table.seatsIn.length : table.seatsIn.indexOf(seat);
    return edit((old) => atSeat(withTyped(old, table), table.seatsIn[Math.max(place + by, 0)] ?? null));
  };

  if (key === "Enter") {
    if (draft.typed) return edit(withTyped);
    return seat !== undefined && draft.hands[seat] ? edit((old) => atSeat(old, null)) : () => save(keeper);
  }
  if (key === "?") return edit((old) => withKnocker(old, "unknown"));
  if (key === "ArrowLeft" || (key === "Backspace" && !draft.typed)) return moving(-1);
  if (seat === undefined) return null;
  if (key === "ArrowRight") return moving(1);
  if (key === "*") return edit((old) => withKnocker(old, seat));
  if (key === "Backspace") return typing(draft.typed.slice(0, -1));
  if (key === "Escape") return typing("");
  return HAND_CHARACTER.test(key) ? typing((draft.typed + key).trimStart().slice(0, LONGEST_HAND)) : null;
}

/** What is no hand is entered all the same, so that its seat says what is wrong with it. */
function withTyped(draft, table) {
  if (!draft.typed) return draft;
  const text = SHORT_NAMES[draft.typed.toUpperCase()] ?? draft.typed.trim();
  return withHand(draft, table, handIn(text, table.options)?.text ?? text);
}
