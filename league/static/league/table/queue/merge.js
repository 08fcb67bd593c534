// Lays the phone's deals beside the server's, and makes one list of them in the order of play.
// It yields each question that only the table can answer, and goes on with the answer.

import { sameDeal, similarDeal } from "./compare.js";
import { takesOut } from "./steps.js";

const byId = (deals) => new Map(deals.map((deal) => [deal.id, deal]));

/** How many of the first `items` pass the test. */
const leading = (items, test) => [...items, null].findIndex((item, index) => !item || !test(item, index));

/**
 * Returns a match for each deal that counts: `mine` from the `phone`'s sheet, `theirs` from the `server`'s, or both,
 * and the one that is `right`. A match without it is a deal of this phone that the table has given up.
 */
export function* merge({ base, queue }, phone, server) {
  const merging = new Merging(base, queue, server);
  const [mine, theirs] = [[...phone.deals], [...server.deals]];
  for (const deal of phone.deals) {
    const shared = theirs.findIndex(({ id }) => id === deal.id);
    if (shared < 0) continue;
    yield* merging.between(mine.splice(0, mine.indexOf(deal)), theirs.splice(0, shared));
    yield* merging.shared(mine.shift(), theirs.shift());
  }
  yield* merging.between(mine, theirs);
  return merging.matches;
}

class Merging {
  matches = [];
  /** Deals that the table has said to count, and those that only look like another. */
  #vouched = new Set();
  #doubted = new Set();
  #order = null;

  constructor(base, queue, server) {
    this.known = byId(base.deals);
    this.takenOut = new Set(queue.filter(takesOut).map(({ deal }) => deal));
    this.options = server.options;
    this.serversLast = server.deals.at(-1);
  }

  #same = (one, other) => sameDeal(one, other, this.options);
  #isUnchanged = (deal) => (this.known.has(deal.id) ? this.#same(deal, this.known.get(deal.id)) : !deal.corrected);
  #question = (kind, mine, theirs, answers) => {
    const number = this.matches.filter(({ right }) => right).length + 1;
    return { kind, mine, theirs, answers, number };
  };

  #match(mine, theirs, right = theirs ?? mine) {
    // The server remembers the id of a deal that it has taken out.
    const isSpent = !theirs && this.known.has(mine.id);
    this.matches.push({ mine, theirs, right: isSpent ? { ...right, id: `${right.id}-2`.slice(-64) } : right });
  }

  /** One deal under one id. Whoever has changed it is right, unless both have. */
  *shared(mine, theirs) {
    if (this.#same(mine, theirs) || this.#isUnchanged(mine)) return this.#match(mine, theirs);
    const choice = this.#isUnchanged(theirs)
      ? "mine"
      : yield this.#question("differ", [mine], [theirs], ["mine", "theirs"]);
    this.#match(mine, theirs, choice === "mine" ? mine : theirs);
  }

  /** The deals of each side between two that are shared. */
  *between(allMine, allTheirs) {
    const goneThere = (deal) => this.known.has(deal.id) && this.#isUnchanged(deal);
    const goneHere = (deal) => this.takenOut.has(deal.id) && this.#isUnchanged(deal);
    // A deal that one side has undone and entered again, mended or not, keeps its place.
    while (allMine.length && allTheirs.length && similarDeal(allMine[0], allTheirs[0], this.options)) {
      const [here, there] = [goneHere(allTheirs[0]), goneThere(allMine[0])];
      if (here === there || (here && allTheirs[0] === this.serversLast)) break;
      const [mine, theirs] = [allMine.shift(), allTheirs.shift()];
      this.#match(mine, theirs, here ? mine : theirs);
    }
    const mine = allMine.filter((deal) => !goneThere(deal));
    const theirs = allTheirs.filter((deal) => !goneHere(deal));
    // Who pays is too little to know a deal by, even if the two lists are the same throughout.
    const twins = (one, other) => !one.payers && !this.#doubted.has(one) && this.#same(one, other);
    const [one, other] = [mine[0], theirs[0]];
    if (one && other && (one.places || other.places) && !this.#same(one, other)) return yield* this.#either(mine, theirs);
    while (mine.length && theirs.length) yield* this.#next(mine, theirs, twins);

    // What one side took out while the other corrected it is asked about.
    for (const deal of [...mine]) {
      if (this.known.has(deal.id)) yield* this.#missed(mine, theirs, 1, 0);
      else this.#match(mine.shift());
    }
    for (const deal of [...theirs]) {
      if (this.takenOut.has(deal.id)) yield* this.#missed(mine, theirs, 0, 1);
      else this.#match(undefined, theirs.shift());
    }
  }

  /** Places stand for the whole game, so there is no room beside them for what the other side has. */
  *#either(mine, theirs) {
    const choice = yield this.#question("places", mine, theirs, ["mine", "theirs"]);
    for (const deal of mine) {
      if (choice === "mine") this.#match(deal);
      else this.matches.push({ mine: deal });
    }
    if (choice === "theirs") for (const deal of theirs) this.#match(undefined, deal);
  }

  /** Settles at least the first of `mine` or of `theirs`, or learns that two deals only look alike. */
  *#next(mine, theirs, twins) {
    if (twins(mine[0], theirs[0])) return this.#match(mine.shift(), theirs.shift());
    const onlyMine = leading(mine, (one) => !theirs.some((other) => twins(one, other)));
    const onlyTheirs = leading(theirs, (other) => !mine.some((one) => twins(one, other)));
    if (onlyMine && onlyTheirs) yield* this.#differ(mine, theirs, onlyMine, onlyTheirs);
    else if (onlyMine || onlyTheirs) yield* this.#missed(mine, theirs, onlyMine, onlyTheirs, ["apart"]);
    else yield* this.#crossed(mine, theirs);
  }

  *#differ(mine, theirs, onlyMine, onlyTheirs) {
    const alike = leading(mine, (deal, index) => index < theirs.length && this.#same(deal, theirs[index]));
    const counts = { "all-same": alike, "all-mine-first": onlyMine, "all-theirs-first": onlyTheirs };
    const answers = [...(alike ? ["same"] : ["mine", "theirs"]), "mine-first", "theirs-first"];
    answers.push(...Object.keys(counts).filter((name) => counts[name] > 1));
    const question = this.#question("differ", mine.slice(0, onlyMine), theirs.slice(0, onlyTheirs), answers);
    const choice = yield { ...question, counts };
    const vouched = choice in counts ? [...question.mine, ...question.theirs] : [mine[0], theirs[0]];
    if (choice.endsWith("first")) for (const deal of vouched) this.#vouched.add(deal);
    for (let count = counts[choice] ?? 1; count; count--) {
      const one = choice.endsWith("theirs-first") ? undefined : mine.shift();
      const other = choice.endsWith("mine-first") ? undefined : theirs.shift();
      this.#match(one, other, choice === "mine" ? one : undefined);
    }
  }

  *#missed(mine, theirs, onlyMine, onlyTheirs, more = []) {
    const [some, others] = [mine.slice(0, onlyMine), theirs.slice(0, onlyTheirs)];
    const isSettled = [...some, ...others].every((deal) => this.#vouched.has(deal));
    const choice = isSettled ? "count" : yield this.#question("missed", some, others, ["count", "drop", ...more]);
    if (choice === "apart") return this.#doubted.add(mine[onlyMine]);
    for (const deal of mine.splice(0, onlyMine)) {
      if (choice === "count") this.#match(deal);
      else this.matches.push({ mine: deal });
    }
    for (const deal of theirs.splice(0, onlyTheirs)) if (choice === "count") this.#match(undefined, deal);
  }

  /** Both have both deals, in another order. The twin that stands in the wrong place goes. */
  *#crossed(mine, theirs) {
    const choice = this.#order ?? (yield this.#question("order", [mine[0]], [theirs[0]], ["mine", "theirs", "apart"]));
    if (choice === "apart") return this.#doubted.add(mine[0]);
    this.#order = choice;
    const [right, wrong] = choice === "mine" ? [mine, theirs] : [theirs, mine];
    const deal = right.shift();
    wrong.splice(
      wrong.findIndex((other) => this.#same(deal, other)),
      1,
    );
    if (choice === "mine") this.#match(deal);
    else this.#match(undefined, deal);
  }
}
