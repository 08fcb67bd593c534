// A sheet that the phone begins before the server knows of it. Its book has an `id` of the phone's own, a `provisional`
// base, and until the server has answered, a `start`: `after` is the id of the book whose next game it is, and a game
// of regulars also has their `api` and the `body` that is sent there, any number of times.

import { replay } from "../rules/replay.js";
import { isStarted } from "./draft.js";
import { newBook, newId, withQueue } from "./steps.js";
import { bookOf, groupOf } from "./store.js";

/** `sheet` has `options`, `season`, `hands_optional` and `first_dealer`. Each of `players` has at least a `name`. */
export function provisionalBook(sheet, players, start) {
  const id = newId();
  const stints = players.map((player, seat) => ({ ranked: true, ...player, seat, first_deal: 1, last_deal: null }));
  const blank = { revision: 0, epoch: 0, locked: false, confirmed: false, voided: false, ended_early: false };
  return { ...newBook({ ...sheet, ...blank, sheet: id, provisional: true, stints, deals: [] }), id, start };
}

const staying = ({ stints }) => stints.filter(({ last_deal }) => last_deal === null);

/** As `start_rematch` would seat them, as far as the phone knows. `table` is the replayed sheet before. */
export const nextPlayers = (table) => [
  ...staying(table).map(({ player, name, ranked, halves, earlier_points = 0 }) => ({
    player,
    name,
    ranked,
    earlier_points: earlier_points + halves / 2,
  })),
  ...(table.waiting ?? []),
];

export const endsItsRound = ({ game }) => Boolean(game) && game.number >= game.count;

/** The running tally of a chain of rematches, or of the regulars' evening, with this game once it is over. */
export function seriesAfter({ series = { games: 0, players: [] }, season, regulars, finished, voided, deals, stints }) {
  if (season && !regulars) return undefined;
  if (!finished || voided || !deals.length) return series;
  const players = new Map(series.players.map((one) => [one.name, one]));
  for (const { name, place, halves } of stints) {
    const { games = 0, wins = 0, points = 0 } = players.get(name) ?? {};
    players.set(name, { name, games: games + 1, wins: wins + (place === 1), points: points + halves / 2 });
  }
  return { games: series.games + 1, players: [...players.values()] };
}

/** `after` is the id of the book of `table`. */
export function nextGameBook(table, after) {
  const { options, season, regulars, hands_optional, game } = table;
  const first_dealer = Math.max(0, staying(table).findIndex(({ seat }) => seat > table.first_dealer));
  const following = { game: game && { ...game, number: game.number + 1 }, series: seriesAfter(table) };
  const sheet = { options, season, regulars, hands_optional, first_dealer, ...following };
  return { ...provisionalBook(sheet, nextPlayers(table), { after }), after };
}

/** The table may have gone back to mend the game before. Only the server could tell of that, and it may be out of reach. */
export function withGameBefore({ book, draft, doors }) {
  const before = book.start?.after && bookOf(book.start.after, doors);
  const table = before && replay(withQueue(before));
  if (!table?.finished) return book;
  const fresh = nextGameBook(table, book.after).base;
  if (book.start.body) return { ...book, base: { ...book.base, series: book.base.series && fresh.series } };
  if (!book.queue.length && !isStarted(draft)) return { ...book, base: { ...fresh, sheet: book.id } };
  const pointsOf = ({ name }) => fresh.stints.find((each) => each.name === name)?.earlier_points;
  const stints = book.base.stints.map((stint) => ({ ...stint, earlier_points: pointsOf(stint) }));
  return { ...book, base: { ...book.base, stints, series: fresh.series } };
}

/** Null for as long as the game before has not arrived whole. */
export function startRequest({ book, draft, doors }) {
  const { start, base, queue } = book;
  const before = start.after && bookOf(start.after, doors);
  if (start.body) {
    // Not a time of day, because a phone's clock may be wrong.
    const begun_seconds_ago = Math.max(0, Math.round((Date.now() - base.started_at) / 1000));
    const url = `${groupOf(base.season, doors)?.api ?? start.api}/sheets`;
    return before?.queue.length ? null : { url, body: { ...start.body, id: book.id, begun_seconds_ago } };
  }
  if (!before || before.start || before.queue.length) return null;
  // Until a game has begun the server seats it, because it may know of a latecomer. After that it is a fact who plays.
  const players = base.stints.map(({ player }) => player);
  const hasBegun = (queue.length > 0 || isStarted(draft)) && players.every(Boolean);
  return { url: `${before.api}/rematch`, body: hasBegun ? { players, first_dealer: base.first_dealer } : undefined };
}

/** The book once the server has answered with `state`. From here on it is compared and sent like any other. */
export const startedBook = (book, { key, sheet, history }) => ({
  ...book,
  start: null,
  api: `/api/sheets/${key}`,
  base: { ...book.base, sheet, history },
});

/** Whether entries made for the seats of `base` would go to other people on the `server`'s sheet. */
export function seatsOthers(base, server) {
  const seatCount = ({ stints }) => Math.max(...stints.map(({ seat }) => seat)) + 1;
  const hasMoved = ({ name, seat }) => server.stints.some((other) => other.name === name && other.seat !== seat);
  return seatCount(base) !== seatCount(server) || base.stints.some(hasMoved);
}
