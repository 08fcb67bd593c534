// What the scorekeeper can do, and all that the screen needs to know. It touches no element.

import { atSeat, currentSeat, draftOf, entryFrom, isStarted, newDraft } from "./queue/draft.js";
import { eventStep, withQueue, withStep, withUndo } from "./queue/steps.js";
import { preferPad, preferredPad } from "./queue/store.js";
import { checkDeal } from "./rules/checks.js";
import { replay, withDeal } from "./rules/replay.js";

// Until the scorekeeper tries to save, these only mean that the entry is not finished.
const stillToCome = (fault) => ["missing_hand", "knocker_missing"].includes(fault.code) && !fault.case;

export class Scorekeeper {
  #replayed = {};
  #drafted = {};
  #triedToSave = false;
  #pad = preferredPad();

  constructor(store, sync) {
    Object.assign(this, { store, sync });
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

  /** A draft whose deal is saved is left over from a page that closed between the two writes. */
  get draft() {
    const { draft } = this.store;
    const { table } = this;
    if (this.#drafted.stored !== draft || this.#drafted.table !== table) {
      const isFresh = draft && !table.deals.some(({ id }) => id === draft.id);
      this.#drafted = { stored: draft, table, draft: isFresh ? draft : newDraft() };
    }
    return this.#drafted.draft;
  }

  get pads() {
    const { options, season } = this.table;
    const byPayers = options.scoring === "tokens" && season === null;
    return ["values", "cards", ...(byPayers ? ["payers"] : [])];
  }

  get pad() {
    const { byPayers } = this.draft;
    const wanted = byPayers ? "payers" : this.#pad;
    return this.pads.includes(wanted) && (wanted !== "payers" || byPayers !== false) ? wanted : "values";
  }

  get seat() {
    return this.pad === "payers" ? undefined : currentSeat(this.draft, this.table);
  }

  get entry() {
    return entryFrom(this.draft, this.table, this.pad === "payers");
  }

  get isEntered() {
    const { draft } = this;
    if (this.pad === "payers") return draft.payers.length > 0 || Boolean(draft.nobodyPays);
    return this.table.seatsIn.every((seat) => draft.hands[seat]) && !draft.cards.length && !draft.typed;
  }

  get canSave() {
    return this.isOpen && (this.pad === "payers" ? this.isEntered : isStarted(this.draft));
  }

  get faults() {
    const faults = this.isOpen ? checkDeal(this.entry, this.table) : [];
    return this.#triedToSave ? faults : faults.filter((fault) => !stillToCome(fault));
  }

  /** The table as it will be once the entered deal is saved. */
  get outcome() {
    return this.isEntered && !this.faults.length ? withDeal(this.table, this.entry) : null;
  }

  get canUndo() {
    const { deals, locked, ended_early } = this.table;
    return deals.length > 0 && !locked && !ended_early;
  }

  /** `change` is one of the functions of draft.js. */
  edit(change) {
    this.#triedToSave = false;
    this.store.set({ draft: change(this.draft, this.table) });
    if (!isStarted(this.store.draft) && this.sync.trouble) this.sync.review();
  }

  choosePad(pad) {
    this.#pad = pad;
    preferPad(pad);
    this.edit((draft) => ({ ...atSeat(draft, draft.seat), byPayers: pad === "payers" }));
  }

  clear() {
    this.edit(() => null);
  }

  save() {
    if (!this.canSave) return;
    const { draft, entry, table } = this;
    const [fault] = checkDeal(entry, table);
    // A hand that is being mended is not saved as it was before.
    if (draft.cards.length || draft.typed) return this.#refuse(draft);
    if (fault) return this.#refuse(atSeat(draft, fault.code === "knocker_invalid" ? null : (fault.seat ?? null)));
    this.#triedToSave = false;
    const book = withStep(this.store.book, { kind: "deal", id: draft.id, entry });
    this.#replayed = { book, table: withDeal(table, { ...entry, id: draft.id }) };
    this.decide(() => book, { draft: null });
  }

  #refuse(draft) {
    this.#triedToSave = true;
    this.store.set({ draft });
  }

  /** The deal's hands return to the entry, because mostly just one of them was wrong. */
  undo() {
    // A whole deal in the entry, such as the one undone just before, stays readable among those given up.
    const cleared = this.isOpen && this.isEntered ? [this.entry] : [];
    const change = (book) => ({ ...withUndo(book), aside: [...book.aside, ...cleared] });
    this.decide(change, { draft: draftOf(this.table.deals.at(-1)) });
  }

  announce(event, seat) {
    this.decide((book) => withStep(book, eventStep(event, seat)));
  }

  decide(change, also = {}) {
    this.store.set({ book: change(this.store.book), ...also });
    this.sync.review();
  }
}
