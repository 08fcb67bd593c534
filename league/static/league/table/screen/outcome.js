// A deal's outcome in words, to be read out.

import { handText } from "../parts/cards.js";
import { say, sayOf } from "../parts/words.js";
import { halvesText } from "../rules/hands.js";

export function winnerSentence(table) {
  const winners = table.stints.filter(({ place }) => place === 1).map(({ name }) => name);
  return sayOf("wins", winners);
}

/** For the last deal of the replayed `table`. */
export function outcomeOf(table) {
  const deal = table.deals.at(-1);
  if (deal.places) return winnerSentence(table);
  const sentences = table.options.scoring === "tokens" ? payments(deal, table) : points(deal, table);
  return [...sentences, table.playedOut && winnerSentence(table)].filter(Boolean).join(" ");
}

export function nameAt(table, seat, number) {
  const sitters = table.stints.filter((stint) => stint.seat === seat);
  return (sitters.filter((stint) => stint.first_deal <= number).at(-1) ?? sitters[0])?.name ?? "?";
}

export const namesAt = (table, number) => table.seats.map(({ seat }) => nameAt(table, seat, number));

function payments(deal, table) {
  if (!deal.paid.length) return [say("nobody_pays_again")];
  const payers = (status) => deal.paid.filter((seat) => table.seats[seat].status === status);
  const sentence = (text, seats) => seats.length && sayOf(text, seats.map((seat) => nameAt(table, seat, deal.number)));
  const spared = deal.seatsIn.filter((seat) => !deal.paid.includes(seat));
  const fewAreSpared = spared.length > 0 && payers("playing").length > spared.length + 2;
  return [
    deal.read.some((hand) => hand?.kind === "feuer") && `${say("feuer")}!`,
    fewAreSpared ? sentence("all_pay_but", spared) : sentence("pay", payers("playing")),
    sentence("pay_and_swim", payers("swimming")),
    sentence("go_out", payers("out")),
  ];
}

function points(deal, table) {
  const name = (seat) => nameAt(table, seat, deal.number);
  const highest = Math.max(...deal.read.map((hand) => hand?.halves ?? 0));
  const best = deal.read.flatMap((hand, seat) => (hand?.halves === highest ? seat : []));
  const bonus = deal.bonus && say("knock_bonus", { name: name(deal.knocker), points: halvesText(deal.bonus) });
  const noBonus = table.options.knock_bonus && Number.isInteger(deal.knocker) && !deal.bonus;
  return [
    best.length && say("best_hand", { hand: handText(deal.read[best[0]]), names: best.map(name).join(", ") }),
    bonus,
    noBonus && say("no_knock_bonus", { name: name(deal.knocker) }),
  ];
}
