// Keeps each element with `data-live` and an id as the server has it, by asking for the page again.
// What did not change is not touched, so focus, typed text and open <details> stay. Give rows ids.

import { Idiomorph } from "./vendor/idiomorph.js";

const SECONDS = 5;
const PATIENCE = 20_000;

/** Runs `task` every few seconds while the page is visible, and at once when it or the network is back. */
export function poll(task, seconds = SECONDS) {
  let timer;
  let running = false;
  async function run() {
    clearTimeout(timer);
    if (running || document.hidden) return;
    running = true;
    const request = new AbortController();
    const deadline = setTimeout(() => request.abort(), PATIENCE);
    const failed = await task(request.signal).then(() => false, () => true);
    clearTimeout(deadline);
    for (const notice of document.querySelectorAll("[data-live-offline]")) notice.hidden = !failed;
    running = false;
    timer = setTimeout(run, seconds * 1000);
  }
  document.addEventListener("visibilitychange", run);
  addEventListener("online", run);
  timer = setTimeout(run, seconds * 1000);
}

const callbacks = {
  beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh),
  // What the reader has opened, typed or chosen is theirs.
  beforeAttributeUpdated: (name, element) =>
    name !== "open" &&
    !(["value", "checked", "selected"].includes(name) && element.matches("input:not([type=hidden]), textarea, option")),
};

/** The reader's own row stays where it is. Else most of what is on the screen does, even if one row leaps away. */
function keepingPlace(change) {
  const focused = document.activeElement;
  const seen = [...document.querySelectorAll("[data-live] [id]")]
    .map((element) => [element, element.getBoundingClientRect()])
    .filter(([, box]) => box.height && box.top >= 0 && box.top < innerHeight);
  change();
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
  const own = seen.filter(([element]) => element.matches("tr[aria-current], tr:target")).slice(0, 1);
  const shifts = (own.length ? own : seen)
    .filter(([element]) => element.getClientRects().length)
    .map(([element, box]) => element.getBoundingClientRect().top - box.top)
    .sort((one, other) => one - other);
  if (scrollY > 0 && shifts.length) scrollBy(0, shifts[shifts.length >> 1]);
}

function follow(first) {
  let shown;
  poll(async (signal) => {
    if (!first.isConnected) return;
    const response = await fetch(location.href, {
      signal,
      cache: "no-cache",
      // Asked for as a visitor, the page comes from the cache that the whole hall shares.
      credentials: first.dataset.live === "public" ? "omit" : "same-origin",
      headers: { "Accept-Language": document.documentElement.lang },
    });
    const text = await response.text();
    if (text === shown) return;
    // The site itself says that the page is gone: its results may have been held back.
    if (response.status === 404 && text.includes("/league/site.css")) return location.reload();
    const page = new DOMParser().parseFromString(text, "text/html");
    // A Wi-Fi sign-in page answers 200 too.
    if (!response.ok || !page.getElementById(first.id)) throw new Error("This is not the page.");
    shown = text;
    keepingPlace(() => {
      for (const region of document.querySelectorAll("[data-live]")) {
        const fresh = page.getElementById(region.id);
        if (fresh) Idiomorph.morph(region, fresh, { callbacks });
      }
      document.dispatchEvent(new Event("live:update"));
    });
  }, Number(first.dataset.liveSeconds ?? SECONDS));
}

const first = document.querySelector("[data-live]");
if (first) follow(first);
