// What the scorekeeper can do, and all that the screen needs to know. It touches no element.

import { sameDeal, similarDeal } from "./queue/compare.js";
import { BROWSER } from "./queue/doors.js";
import { atSeat, currentSeat, draftOf, entryFrom, isStarted, newDraft, placesFrom } from "./queue/draft.js";
import { caughtUp, changesDeal, insertingBefore, mendingOf, stepOf } from "./queue/mending.js";
import { answered, reconcile } from "./queue/reconcile.js";
import { nextGameBook } from "./queue/starting.js";
import { correctionStep, eventStep, newBook, sheetOf, strikeStep, withQueue, withStep } from "./queue/steps.js";
import { bookOf, preferPad, preferredPad, Store } from "./queue/store.js";
import { Sync } from "./queue/sync.js";
import { lastDone, withDone, withUndo } from "./queue/undo.js";
import { checkDeal } from "./rules/checks.js";
import { replay, withDeal } from "./rules/replay.js";

// Until the scorekeeper tries to save, these only mean that the entry is not finished.
const stillToCome = (fault) => ["missing_hand", "knocker_missing"].includes(fault.code) && !fault.case;

// So far back is a deal of another phone still being tapped a second time.
const RECENT_DEALS = 3;

/**
 * `state` may come from an old copy of the page in the phone's cache, so it counts only if it is plainly newer.
 * A stored book needs only its `sheetId`, and a new one of starting.js only itself as `begun`.
 */
export function openSheet({ state, begun, api, page, follows = () => true, doors = BROWSER, ...known }) {
  const sheetId = known.sheetId ?? begun?.id ?? state.sheet;
  const store = new Store(sheetId, doors);
  store.claim();
  const server = state && sheetOf(state);
  let book = store.book ?? begun ?? newBook(server);
  if (server && server.history === book.base.history && server.revision > book.base.revision) {
    ({ book } = reconcile(book, server, { entering: isStarted(store.draft) }));
  }
  store.set({ book: { ...book, api: api ?? book.api, page: page ?? book.page, opened: doors.clock.now() } });
  return new Scorekeeper(store, new Sync(store, { api, follows }));
}

class Scorekeeper {
  #replayed = {};
  #drafted = {};
  #mending = null;
  #triedToSave = false;
  #tries = 0;
  #pad;

  constructor(store, sync) {
    Object.assign(this, { store, sync });
    this.#pad = preferredPad(store.doors);
  }

  /** The replayed sheet, with all that still waits. */
  get table() {
    const { book } = this.store;
    if (this.#replayed.book !== book) this.#replayed = { book, table: replay(withQueue(book)) };
    return this.#replayed.table;
  }

  get isOpen() {
    return !(this.table.finished || this.table.locked || this.table.totals_only);
  }

  /** See mending.js. While there is one, the draft and all that follows from it are its own. */
  get mending() {
    this.#mending = caughtUp(this.#mending, this.table);
    return this.#mending;
  }

  get takesEntry() {
    return this.isOpen || Boolean(this.mending);
  }

  /** The table just before the deal that is being entered. */
  get before() {
    return this.mending?.before ?? this.table;
  }

  /** A draft whose deal is saved is left over from a page that closed between the two writes. */
  get draft() {
    if (this.mending) return this.mending.draft;
    const { draft } = this.store;
    const { table } = this;
    if (this.#drafted.stored !== draft || this.#drafted.table !== table) {
      const isFresh = draft && !table.deals.some(({ id }) => id === draft.id);
      this.#drafted = { stored: draft, table, draft: isFresh ? draft : newDraft() };
    }
    return this.#drafted.draft;
  }

  get pads() {
    const { options, season, deals, hands_optional } = this.table;
    if (this.mending?.deal.places) return ["places"];
    // A book that was stored by release 0.1.0 does not say.
    const isOptional = hands_optional ?? (options.scoring === "tokens" && season === null);
    return ["values", "cards", ...(isOptional ? ["payers", ...(deals.length ? [] : ["places"])] : [])];
  }

  get pad() {
    const { byPayers, byPlaces, needsCards } = this.draft;
    const wanted = needsCards ? "cards" : byPlaces ? "places" : byPayers ? "payers" : (this.mending?.pad ?? this.#pad);
    const isRuledOut = { payers: byPayers, places: byPlaces }[wanted] === false;
    return this.pads.includes(wanted) && !isRuledOut ? wanted : "values";
  }

  get byHands() {
    return this.pad === "values" || this.pad === "cards";
  }

  get seat() {
    return this.byHands ? currentSeat(this.draft, this.before) : undefined;
  }

  get entry() {
    if (this.pad === "places") return placesFrom(this.draft, this.before);
    return entryFrom(this.draft, this.before, this.pad === "payers");
  }

  get isEntered() {
    const { draft } = this;
    if (this.pad === "places") return (draft.out ?? []).flat().length >= this.table.seats.length - 1;
    if (this.pad === "payers") return draft.payers.length > 0 || Boolean(draft.nobodyPays);
    return this.before.seatsIn.every((seat) => draft.hands[seat]) && !draft.cards.length && !draft.typed;
  }

  get canSave() {
    if (this.mending && !changesDeal(this.mending, this.entry)) return false;
    return this.takesEntry && (this.byHands ? isStarted(this.draft) : this.isEntered);
  }

  get faults() {
    const faults = this.takesEntry ? checkDeal(this.entry, this.before) : [];
    return this.#triedToSave ? faults : faults.filter((fault) => !stillToCome(fault));
  }

  /** The table as it will be once the entered deal is saved. */
  get outcome() {
    return this.isEntered && !this.faults.length ? withDeal(this.before, this.entry) : null;
  }

  /** What Save would do to an earlier deal, once it can. */
  get mendingStep() {
    const isReady = this.mending && this.canSave && this.outcome && !checkDeal(this.entry, this.before).length;
    return isReady && !this.draft.needsCards ? stepOf(this.mending, this.entry) : null;
  }

  /** The step that Undo would take back, unless that is the last deal. */
  get lastDone() {
    return lastDone(this.store.book, this.table)?.step;
  }

  get canUndo() {
    const { deals, locked, ended_early } = this.table;
    return !locked && (Boolean(this.lastDone) || (deals.length > 0 && !ended_early));
  }

  /** What the table must decide, with its `answers`, or null. */
  get question() {
    return (this.#triedToSave && this.#doubled()) || this.sync.question;
  }

  /** Asks if the entry looks like a deal that another phone has saved since this one last did. */
  #doubled() {
    const { entry, table } = this;
    if (!this.isOpen || this.mending || !this.outcome) return null;
    const isLike = (deal) =>
      deal === table.deals.at(-1)
        ? similarDeal(entry, deal, table.options, 1)
        : !entry.payers && sameDeal(entry, deal, table.options);
    const deal = table.deals
      .slice(-RECENT_DEALS)
      .find((each) => this.store.book.foreign.includes(each.id) && isLike(each));
    if (!deal) return null;
    const isMended = !sameDeal(entry, deal, table.options) && String(deal.seatsIn) === String(table.seatsIn);
    const answers = [...(isMended ? ["mine"] : []), "theirs", "new"];
    const mine = [{ ...entry, id: this.draft.id }];
    // Each tap on Save asks anew, also after "Later".
    return { kind: "doubled", key: this.#tries, mine, theirs: [deal], number: deal.number, answers };
  }

  answer(choice) {
    const { question } = this;
    if (!question?.answers.includes(choice)) return;
    if (choice === "catch-up") return this.clear();
    if (question.kind !== "doubled") return this.#decide((book) => answered(book, question, choice));
    if (choice === "new") return this.#queueDeal();
    const [[mine], [theirs]] = [question.mine, question.theirs];
    this.#triedToSave = false;
    const mended = (book) => (choice === "mine" ? withDone(book, correctionStep(theirs, mine)) : book);
    this.#decide((book) => ({ ...mended(book), foreign: book.foreign.filter((id) => id !== theirs.id) }), {
      draft: null,
    });
  }

  /** `change` is one of the functions of draft.js. */
  edit(change) {
    this.#triedToSave = false;
    this.#keep(this.#ledToCards(change(this.draft, this.before)));
    if (!isStarted(this.store.draft) && this.sync.question) this.sync.review();
  }

  #keep(draft) {
    if (this.mending) this.#mending = { ...this.mending, draft };
    this.store.set(this.mending ? {} : { draft });
  }

  /** Once all hands are in and only cards can say who pays, the card pad asks for them seat by seat. */
  #ledToCards(draft) {
    const table = this.before;
    if (!draft || draft.byPayers || draft.byPlaces || currentSeat(draft, table) !== undefined) return draft;
    const fault = checkDeal(entryFrom(draft, table), table).find(({ code }) => code === "cards_needed");
    return fault ? { ...atSeat(draft, fault.seat), needsCards: true } : draft;
  }

  choosePad(pad) {
    if (!this.mending) {
      this.#pad = pad;
      preferPad(pad, this.store.doors);
    } else this.#mending = { ...this.mending, pad };
    this.edit((draft) => ({ ...atSeat(draft, draft.seat), byPayers: pad === "payers", byPlaces: pad === "places" }));
  }

  clear() {
    this.stopMending();
    this.edit(() => null);
  }

  /** With a `seat`, the pad is ready for its hand. */
  mend(dealId, seat) {
    this.#setMending(mendingOf(this.#deal(dealId), seat));
  }

  insertBefore(dealId) {
    this.#setMending(insertingBefore(this.#deal(dealId)));
  }

  stopMending() {
    this.#setMending(null);
  }

  #setMending(mending) {
    [this.#mending, this.#triedToSave] = [mending, false];
    this.store.set({});
  }

  #deal(dealId) {
    return this.table.deals.find(({ id }) => id === dealId);
  }

  save() {
    if (!this.canSave) return;
    const { draft, entry, before, mendingStep } = this;
    const [fault] = checkDeal(entry, before);
    // A hand that is being mended is not saved as it was before.
    if (draft.cards.length || draft.typed || draft.needsCards) return this.#refuse(draft);
    if (fault) return this.#refuse(atSeat(draft, fault.code === "knocker_invalid" ? null : (fault.seat ?? null)));
    if (this.#doubled()) return this.#refuse(draft);
    if (!mendingStep) return this.#queueDeal();
    this.stopMending();
    this.#decide((book) => withDone(book, mendingStep));
  }

  #queueDeal() {
    const { draft, entry, table } = this;
    this.#triedToSave = false;
    const book = { ...withStep(this.store.book, { kind: "deal", id: draft.id, entry }), foreign: [] };
    this.#replayed = { book, table: withDeal(table, { ...entry, id: draft.id }) };
    this.#decide(() => book, { draft: null });
  }

  #refuse(draft) {
    this.#triedToSave = true;
    this.#tries += 1;
    this.#keep(draft);
  }

  /** A deal's hands return to the entry, because mostly just one of them was wrong. */
  undo() {
    if (this.lastDone) return this.#decide(withUndo);
    if (this.table.deals.at(-1).corrected) return;
    // A whole deal in the entry, such as the one undone just before, stays readable among those given up.
    const cleared = this.isOpen && this.isEntered ? [this.entry] : [];
    const change = (book) => ({ ...withUndo(book), aside: [...book.aside, ...cleared] });
    this.#decide(change, { draft: draftOf(this.table.deals.at(-1)) });
  }

  announce(event, seat) {
    this.#decide((book) => withDone(book, eventStep(event, seat)));
  }

  confirm() {
    if (this.table.finished && !this.table.locked) this.#decide((book) => withStep(book, eventStep("confirm")));
  }

  /** What `openSheet` needs to open the table's next game. Asked again, it is the same game. */
  nextGame() {
    const { book, id, doors } = this.store;
    if (book.next && bookOf(book.next, doors)) return { sheetId: book.next };
    return this.goOnWith(nextGameBook(this.table, id));
  }

  goOnWith(begun) {
    const { book } = this.store;
    this.store.set({ book: { ...book, next: begun.id } });
    return { sheetId: begun.id, begun };
  }

  strike(dealId) {
    const deal = this.#deal(dealId);
    this.#decide((book) => withDone(book, strikeStep(deal, deal.number)));
  }

  #decide(change, also = {}) {
    this.store.set({ book: change(this.store.book), ...also });
    this.sync.review();
  }
}
