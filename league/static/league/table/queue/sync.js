// Sends the queue, all of it or nothing, and otherwise polls for what others have changed.

import { ask } from "./api.js";
import { isStarted } from "./draft.js";
import { reconcile } from "./reconcile.js";
import { seatsOthers, startedBook, startRequest } from "./starting.js";
import { requestFor, sheetOf } from "./steps.js";

const POLL_MS = 5000;
const RETRY_MS = [300, 1000, 2000, 4000];
const HEARTBEAT_MS = 60_000;
export const AFTER_THE_FRAME_MS = 50;

/** Fires `change` after every answer. `question` is what holds the queue up, `reachable` how the last try went. */
export class Sync extends EventTarget {
  reachable = true;
  #conflict = null;
  #refusal = null;
  #gone = false;
  #unstarted = null;
  #api;
  #server = null;
  #etag = null;
  #failures = 0;
  #heartbeat = -Infinity;
  #busy = false;
  #stopped = false;
  #askedAgain = false;
  #timer;

  /** Unless `follows()`, it rests once nothing waits. */
  constructor(store, { api, follows }) {
    super();
    this.#api = api;
    Object.assign(this, { store, follows, clock: store.doors.clock });
    store.addEventListener("claim", () => {
      this.#forget();
      this.now();
    });
  }

  get api() {
    return this.#api ?? this.store.book.api;
  }

  get question() {
    const { queue, start } = this.store.book;
    const answers = queue.length ? ["give-up"] : [];
    if (this.#gone) return { kind: "gone", answers };
    if (start) return this.#unstarted && { kind: "unstarted", errors: this.#unstarted, answers };
    if (this.#conflict || !this.#isRefused()) return this.#conflict;
    const { errors } = this.#refusal;
    const step = queue.find(({ id }) => id === errors[0].step) ?? queue[0];
    return { kind: "refused", key: step.id, step, errors, answers: ["drop"] };
  }

  get isStuck() {
    return this.store.book.queue.length > 0 && (!this.reachable || this.question !== null);
  }

  /** To be called when the queue has changed, or the draft has been emptied. */
  review() {
    if (this.#server && (this.#conflict || this.#refusal)) this.#reconcile();
    this.dispatchEvent(new Event("change"));
    // Not within the tap: the next deal is on the screen before any request is made.
    this.#later(AFTER_THE_FRAME_MS);
  }

  /** For good, when another takes over the sheet in this tab. */
  stop() {
    this.#stopped = true;
  }

  async now() {
    if (this.#stopped) return;
    this.#askedAgain = this.#busy;
    if (this.#busy) return;
    this.clock.clearTimeout(this.#timer);
    const { store } = this;
    store.catchUp();
    const wanted = store.book.queue.length || this.follows();
    if (!store.isMine) this.#forget();
    if (!store.isMine || !wanted) return this.#later(POLL_MS);

    this.#busy = true;
    try {
      await (store.book.start ? this.#start() : this.#canSend() ? this.#send() : this.#poll());
    } finally {
      this.#busy = false;
      if (this.#failures) this.#later(RETRY_MS[this.#failures - 1] ?? POLL_MS);
      else this.#later(this.#canSend() || this.#askedAgain ? 0 : POLL_MS);
      this.dispatchEvent(new Event("change"));
    }
  }

  #later(delay) {
    this.clock.clearTimeout(this.#timer);
    this.#timer = this.clock.setTimeout(() => this.now(), delay);
  }

  #forget() {
    this.#server = this.#etag = this.#conflict = this.#refusal = null;
  }

  #canSend() {
    const { queue, start } = this.store.book;
    return queue.length > 0 && !start && !this.question;
  }

  /** A refusal stands until the queue, or the sheet that it would land on, is another. */
  #attempt() {
    const { book } = this.store;
    return book.queue.length ? JSON.stringify([requestFor(book), book.base.revision]) : null;
  }

  #isRefused() {
    return this.#refusal !== null && this.#refusal.attempt === this.#attempt();
  }

  async #start() {
    const { store } = this;
    const request = startRequest(store);
    if (!request) return;
    const answer = this.#heard(await ask(request.url, { method: "POST", body: request.body }, store.doors));
    if (!answer || !store.isMine || !store.book.start) return;
    this.#unstarted = answer.body.errors ?? null;
    if (this.#unstarted) return;
    // The game began while the server was seating others, and it has yet to be told so.
    if (!request.body && startRequest(store)?.body && seatsOthers(store.book.base, answer.body)) return this.#start();
    store.set({ book: startedBook(store.book, answer.body) });
    this.#receive(answer);
  }

  async #send() {
    const { path, ...request } = requestFor(this.store.book);
    const { queue } = this.store.book;
    const attempt = this.#attempt();
    // A restored server counts its revisions a second time, and an old refusal would match again.
    this.#refusal = null;
    const known = request.method === "PUT" ? this.#server : null;
    const answer = await this.#ask(known ? `${path}?known=${known.revision}` : path, request);
    if (!answer || this.#gone) return;
    const { errors, deals, deals_left_out: leftOut, history } = answer.body;
    // A restored server may have come to the same revision by other deals.
    const isWhole = !leftOut || history === known?.history;
    if (leftOut && isWhole) answer.body.deals = [...known.deals, ...deals];
    // A lock is no refusal of these steps: it shows in the state, and ends with it.
    if (errors && answer.status !== 423) this.#refusal = { attempt, errors };
    if (deals && isWhole) return this.#receive(answer, errors ? [] : queue);
    this.#etag = null;
    await this.#poll();
  }

  async #poll() {
    const answer = await this.#ask("", { etag: this.#etag });
    if (answer?.status === 200) this.#receive(answer);
    if (answer && !this.#gone && !this.store.book.queue.length) this.#beat();
  }

  /** Only while nothing waits, so that the desk can take it for "all deals are in". */
  #beat() {
    if (this.store.book.base.locked || this.clock.now() - this.#heartbeat < HEARTBEAT_MS) return;
    this.#heartbeat = this.clock.now();
    ask(`${this.api}/heartbeat`, { method: "POST" }, this.store.doors);
  }

  async #ask(path, request) {
    const { base } = this.store.book;
    const answer = this.#heard(await ask(this.api + path, { ...request, sheet: base.sheet }, this.store.doors));
    // Another tab may have gone further meanwhile, and this answer would then look like a restored server.
    return this.store.isMine && this.store.book.base.revision === base.revision ? answer : null;
  }

  #heard(answer) {
    this.reachable = answer !== null;
    this.#failures = answer ? 0 : this.#failures + 1;
    if (answer) this.#gone = answer.status === 404;
    return answer;
  }

  #receive({ body, etag }, taken) {
    this.#server = sheetOf(body);
    this.#etag = etag;
    this.#reconcile(taken);
  }

  #reconcile(taken) {
    const [entering, refused] = [isStarted(this.store.draft), this.#refusal !== null];
    const { book, question } = reconcile(this.store.book, this.#server, { taken, refused, entering });
    this.#conflict = question ?? null;
    this.store.set({ book });
  }
}
