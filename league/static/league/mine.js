// The top of the home page, once the phone knows its owner: their seat, their rank, and the gaps.

import { poll } from "./live.js";
import { me, remember } from "./me.js";
import { button, h, render } from "./table/parts/dom.js";

const SECONDS = 10;
const card = document.getElementById("mine");
const words = card.dataset;
const filled = (sentence, facts) => sentence.replace(/\{(\w+)\}/g, (_, name) => facts[name]);
let shown = null;

async function find(signal) {
  const { player, season, hall } = me();
  const seasons = words.seasons.split(" ");
  for (const slug of player ? new Set([...seasons.filter((one) => one === season), ...seasons]) : []) {
    const address = `/seasons/${slug}/now.json${slug === season && hall ? `?hall=${hall}` : ""}`;
    const headers = { "Accept-Language": document.documentElement.lang };
    const view = await (await fetch(address, { signal, headers, cache: "no-cache", credentials: "omit" })).json();
    if (view.players[player]) return { ...view, ...view.players[player], page: `/seasons/${slug}/`, player };
  }
  return null;
}

function forget() {
  remember({ player: null });
  shown = null;
  draw();
}

function describe(own, isOffline) {
  const figure = (label, value) => h("div", null, h("dt", null, label), h("dd", null, value));
  const note = (text) => text && h("li", null, text);
  return [
    h("h2", null, own.name, " ", h("small", null, [own.season, own.round].filter(Boolean).join(" · "))),
    own.table && h("dl", { class: "my-seat" }, figure(words.table, own.table), figure(words.seat, own.seat)),
    own.sits_out && h("p", { class: "notice" }, words.sitsOut),
    own.prizes?.map((prize) => h("p", { class: "notice success" }, h("b", null, prize))),
    own.rank && h("dl", null, figure(words.rank, `${own.rank}.`), figure(words.points, own.points)),
    h(
      "ul",
      null,
      note(own.behind && filled(words.behind, { points: own.behind, rank: own.next })),
      note(own.short ? filled(words.short, { ...own, points: own.short }) : own.reached && filled(words.reached, own)),
      note(own.held && words.held),
      note(isOffline && words.offline),
    ),
    h(
      "p",
      { class: "actions" },
      own.rank && h("a", { class: "button", href: `${own.page}players/${own.player}/` }, words.more),
      h("a", { class: "button", href: own.page }, words.standings),
      button({ class: "quiet" }, forget, words.other),
    ),
  ];
}

function draw(isOffline = false) {
  card.hidden = !shown;
  render(card, shown && describe(shown, isOffline));
  for (const offer of document.querySelectorAll("[data-unless-mine]")) offer.hidden = Boolean(shown);
}

async function look(signal) {
  try {
    shown = await find(signal);
    draw();
  } catch {
    draw(true);
  }
}

look();
poll(look, SECONDS);
