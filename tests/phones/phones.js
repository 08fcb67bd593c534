// Phones that run the table's own queue, for phone.py. Each line of input is a command, or the answer to a request.

import { createInterface } from "node:readline";
import { stdin } from "node:process";
import { draftOf } from "../../league/static/league/table/queue/draft.js";
import { openSheet } from "../../league/static/league/table/scorekeeper.js";

const lines = createInterface({ input: stdin })[Symbol.asyncIterator]();
const tell = (message) => console.log(JSON.stringify(message));
const hear = async () => JSON.parse((await lines.next()).value ?? "null");
const phones = new Map();

async function fetch(url, { method, body = "", headers }) {
  tell({ request: { url, method, body, headers } });
  const answer = await hear();
  if (!answer) throw new TypeError("no signal");
  return {
    status: answer.status,
    ok: answer.status < 300,
    headers: new Headers(answer.headers),
    json: () => JSON.parse(answer.body),
  };
}

function open({ state, api, stored, sheetId }) {
  const clock = { time: 0, now: () => clock.time, setTimeout() {}, clearTimeout() {} };
  const storage = {
    getItem: (key) => stored[key] ?? null,
    setItem: (key, value) => void Object.assign(stored, { [key]: value }),
    removeItem: (key) => delete stored[key],
  };
  const doors = { storage, fetch, clock };
  return { state, api, stored, sheetId, keeper: openSheet(sheetId ? { sheetId, doors } : { state, api, doors }) };
}

const COMMANDS = {
  open() {},
  nextGame() {},
  enter: (keeper, entry) => keeper.edit(() => draftOf(entry)),
  retap: (keeper, entry) => keeper.edit(({ id }) => ({ ...draftOf(entry), id, nobodyPays: entry.payers?.length === 0 })),
  nobodyPays: (keeper) => keeper.edit((draft) => ({ ...draft, nobodyPays: true })),
  wait: ({ store }, milliseconds) => Object.assign(store.doors.clock, { time: store.doors.clock.time + milliseconds }),
  sync: (keeper) => keeper.sync.now(),
};

for (let next = await hear(); next; next = await hear()) {
  const { phone, command, given } = next;
  if (command === "open") phones.set(phone, open(given[0] ?? phones.get(phone)));
  if (command === "nextGame") {
    const before = phones.get(given[0]);
    const keeper = openSheet({ ...before.keeper.nextGame(), doors: before.keeper.store.doors });
    phones.set(phone, { ...before, sheetId: keeper.store.id, keeper });
  }
  const { keeper } = phones.get(phone);
  await (command in COMMANDS ? COMMANDS[command](keeper, ...given) : keeper[command](...given));
  const { question, canUndo, store, sync } = keeper;
  const { deals, stints, seatsIn, finished } = keeper.table;
  tell({
    question,
    canUndo,
    mending: keeper.mending && { overtaken: Boolean(keeper.mending.overtaken), seatsIn: keeper.before.seatsIn, ...keeper.draft },
    book: store.book,
    draft: store.draft,
    reachable: sync.reachable,
    table: { deals, stints, seatsIn, finished },
  });
}
