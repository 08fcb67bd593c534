// The two questions that are answered with a name: who knocked, and who pays.

import { button, h, kept } from "../parts/dom.js";
import { shortNameAt } from "../parts/short-names.js";
import { singleTap } from "../parts/taps.js";
import { say } from "../parts/words.js";
import { withKnocker, withPayer } from "../queue/draft.js";
import { handIn, SITS_OUT } from "../rules/hands.js";
import { needsKnocker } from "../rules/showdown.js";

const playing = ({ seatsIn }, { hands }) => seatsIn.filter((seat) => hands[seat] !== SITS_OUT);

/** `label` is a text, or the seat whose name it is. */
const choice = ({ keeper, table }, attributes, change, label) =>
  kept([label, table.seats[label]?.name, table.stints.length, ...Object.entries(attributes).flat()], () =>
    button(
      attributes,
      singleTap(() => keeper.edit(change)),
      table.seats[label] ? shortNameAt(table, table.seats[label].name) : h("span", null, label),
    ),
  );

const kindsOf = ({ table, entry }) => entry.hands.map((text) => handIn(text, table.options)?.kind);

export function knockerQuestion(now) {
  if (!needsKnocker(now.table.options)) return "knocker_optional";
  return kindsOf(now).some((kind) => kind === "hosn" || kind === "feuer") ? "anyone_knocked" : "who_knocked";
}

export function knockerChoices({ keeper, table, entry }) {
  const kinds = kindsOf({ table, entry });
  const knocker = (who, label) => {
    const chosen = entry.knocker === who;
    const attributes = { "data-knocker": who, "aria-pressed": chosen, disabled: kinds[who] === "hosn" && !chosen };
    return choice({ keeper, table }, attributes, (draft) => withKnocker(draft, who), label);
  };
  return [
    playing(table, entry).map((seat) => knocker(seat, seat)),
    needsKnocker(table.options) && knocker("unknown", say("unknown_knocker")),
  ];
}

export function payerChoices({ keeper, table, draft, entry }) {
  const payer = (who, chosen, change, label) =>
    choice({ keeper, table }, { "data-payer": who, "aria-pressed": chosen }, change, label);
  const nobody = (old) => ({ ...old, payers: [], nobodyPays: !old.nobodyPays });
  return [
    playing(table, entry).map((seat) =>
      payer(seat, draft.payers.includes(seat), (old) => withPayer(old, seat), seat),
    ),
    payer("nobody", Boolean(draft.nobodyPays), nobody, say("nobody")),
  ];
}
