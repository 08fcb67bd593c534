// The regulars' next game. A `group` is what their page last told this phone: see `queries/regulars/line_up.py`.

import { replay } from "../rules/replay.js";
import { provisionalBook, seriesAfter } from "./starting.js";
import { idOf, withQueue } from "./steps.js";
import { storedBooks } from "./store.js";

const NIGHT_MS = 6 * 60 * 60 * 1000;
const eveningOf = (time) => new Date(time - NIGHT_MS).toDateString();

export const nameKey = (name) => name.normalize("NFC").toLowerCase();
export const isSamePlayer = (one, other) =>
  one.player && other.player ? one.player === other.player : nameKey(one.name) === nameKey(other.name);

/** The games on this phone that the group's page knew nothing of, the newest first. */
function laterGames({ slug, last }, doors) {
  const isLater = ({ base }) => base.season === slug && (base.provisional || base.started_at >= (last?.started_at ?? 0));
  const games = storedBooks(doors).filter(isLater).map((book) => ({ ...replay(withQueue(book)), after: idOf(book) }));
  const order = (one, other) => Boolean(other.provisional) - Boolean(one.provisional) || other.started_at - one.started_at;
  return games.filter(({ deals, voided }) => deals.length && !voided).sort(order);
}

/** `players` in the order of the last game and then all others, each with `plays`; and who `dealt` first in it. */
export function proposedLineUp(group, doors) {
  const later = laterGames(group, doors);
  const [game = group.last] = later;
  const known = [...group.members, ...later.flatMap(({ stints }) => stints).filter((one) => !group.removed.includes(one.player))];
  const seated = (game?.stints ?? []).flatMap((stint) => {
    const member = known.find((one) => isSamePlayer(one, stint));
    return member ? { ...member, plays: stint.last_deal === null, dealt: stint.seat === game.first_dealer } : [];
  });
  const others = known.map((one) => ({ ...one, plays: !game }));
  const players = [...seated, ...others]
    .filter((one, index, all) => all.findIndex((other) => isSamePlayer(one, other)) === index)
    .map(({ player, name, plays, dealt }) => ({ player, name, plays, dealt }));
  const isTonight = game && eveningOf(game.started_at) === eveningOf(Date.now());
  return { players, after: game?.after, series: isTonight ? (later.length ? seriesAfter(game) : game.series) : undefined };
}

/** The next who plays, after whoever dealt first last time. */
export function nextDealer(players) {
  const from = players.findIndex(({ dealt }) => dealt) + 1;
  return [...players.slice(from), ...players].find(({ plays }) => plays);
}

/** The game keeps the rules and the stake that this phone knew when it began. */
export function regularsBook(group, { players, after, series }, dealer) {
  const { slug, api, rules, options, stake_cents } = group;
  const seated = players.filter(({ plays }) => plays);
  const first_dealer = seated.indexOf(dealer);
  const facts = { season: slug, regulars: true, hands_optional: options.scoring === "tokens", started_at: Date.now() };
  const body = { players: seated.map(({ player, name }) => player ?? name), first_dealer, rules, options, stake_cents };
  const stints = seated.map(({ player, name }) => ({ player, name }));
  return { ...provisionalBook({ ...facts, options, first_dealer, series }, stints, { api, body, after }), after };
}
