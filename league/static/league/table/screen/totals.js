// The standing in large type, to be turned round to the table.

import { h } from "../parts/dom.js";
import { shortNameAt } from "../parts/short-names.js";
import { say } from "../parts/words.js";
import { openDialog } from "./dialog.js";
import { placeList } from "./result.js";

export function showTotals(keeper) {
  openDialog(() => {
    const { table } = keeper;
    const list = placeList(table, (name) => shortNameAt(table, name)).at(-1);
    return { title: say("standing_after", { count: table.deals.length }), body: h("div", { class: "large-totals" }, list) };
  });
}
