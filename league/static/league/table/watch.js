// The live link: follows a sheet, and can change nothing.

import { poll } from "../live.js";
import { h, render } from "./parts/dom.js";
import { say } from "./parts/words.js";
import { ask } from "./queue/api.js";
import { sheetOf } from "./queue/steps.js";
import { replay } from "./rules/replay.js";
import { showWhetherItCounts } from "./screen/counts.js";
import { dealList } from "./screen/deal-list.js";
import { outcomeOf } from "./screen/outcome.js";
import { lockNote, placeList, seriesTable } from "./screen/result.js";
import { seatGrid, seatTile } from "./screen/seats.js";
import { progress } from "./screen/top-bar.js";

const POLL_SECONDS = 3;
const { state, links } = JSON.parse(document.getElementById("table-sheet").textContent);
let table = replay(sheetOf(state));
let etag = null;
// Who was watching is taken along to the newest game. Who opens an older link sees its result first.
const FOLLOWING = "#following";
const rematchUrl = ({ rematch_watch_key: key }) => key && `../${key}/${FOLLOWING}`;
const rematch = rematchUrl(state);
if (rematch && location.hash === FOLLOWING) location.replace(rematch);

function draw(problem) {
  const last = table.deals.at(-1);
  const isOver = table.finished || table.totals_only;
  const tiles = table.seats.map((player) => seatTile(player, table));
  const said = last && !isOver && [h("b", null, say("deal_number", last), ": "), outcomeOf(table)];
  showWhetherItCounts(table);
  render(document.getElementById("screen"), [
    h("h2", { id: "progress" }, progress(table)),
    h("div", { role: "status" }, problem && h("p", { class: "notice error" }, say(problem)), lockNote(table)),
    isOver ? h("div", { class: "result" }, placeList(table)) : seatGrid(tiles),
    rematch && h("a", { id: "rematch", class: "button primary", href: rematch }, say("rematch")),
    isOver && seriesTable(table),
    h("p", { id: "guidance", role: "status" }, said),
    !table.totals_only && dealList(table),
  ]);
}

draw();
poll(async () => {
  const answer = await ask(links.api, { etag, sheet: state.sheet });
  if (answer?.status === 200) {
    [table, etag] = [replay(sheetOf(answer.body)), answer.etag];
    if (!rematch && rematchUrl(answer.body)) location.replace(rematchUrl(answer.body));
  }
  draw(!answer ? "watch_offline" : answer.status === 404 && "gone_title");
}, POLL_SECONDS);
