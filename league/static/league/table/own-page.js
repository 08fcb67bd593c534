// The server made this page for one sheet: its links, its QR codes, its address. A later game is shown on it at once,
// as `#ID` of its book, and the page becomes that game's own as soon as the server has it.

import { keepForOffline } from "./device.js";
import { idOf } from "./queue/steps.js";
import { bookOf, storedBooks } from "./queue/store.js";

const OF_THE_SHEET = ["hand_over", "live_link", "table_rules"];
const RETRY_MS = 5000;
const setupIn = (page) => JSON.parse(page.getElementById("table-sheet").textContent);
const namedBook = () => (bookOf(location.hash.slice(1)) ? location.hash.slice(1) : null);

/** What `openSheet` needs for the sheet that the address names. */
function openingOf({ state, links }) {
  if (namedBook()) return { sheetId: namedBook() };
  // The regulars' page begins with their tally.
  if (!links.api) return null;
  // A link that has been replaced comes without a state, but what this phone holds must stay within reach.
  const own = storedBooks().filter(({ base, page }) => (state ? base.sheet === state.sheet : page === location.pathname));
  const book = own.find(({ queue }) => queue.length) ?? own[0];
  const sheetId = book ? idOf(book) : state?.sheet;
  return sheetId && { state, sheetId, api: links.api, page: location.pathname };
}

export function ownPage(onChange) {
  let setup = setupIn(document);
  let shown;
  let fetchedAt = -Infinity;
  const isOwn = ({ store }) =>
    setup.state ? store.book.base.sheet === setup.state.sheet : store.book.page === location.pathname;

  function turnTo(keeper) {
    const { store } = keeper;
    shown = keeper;
    const address = location.pathname + (isOwn(keeper) ? "" : `#${store.id}`);
    history.replaceState(null, "", address);
    store.set({ book: { ...store.book, page: store.book.page ?? address, opened: Date.now() } });
  }

  async function catchUp(keeper) {
    const { store, sync } = keeper;
    const path = store.book.api?.replace(/.*\/(.+)/, "/t/$1/");
    if (isOwn(keeper) || !path || !sync.reachable || Date.now() - fetchedAt < RETRY_MS) return;
    fetchedAt = Date.now();
    const text = await fetch(path).then((answer) => answer.text()).catch(() => "");
    const page = new DOMParser().parseFromString(text, "text/html");
    // A Wi-Fi's sign-in page has none of these.
    if (shown !== keeper || !OF_THE_SHEET.every((id) => page.getElementById(id) && document.getElementById(id))) return;
    for (const id of OF_THE_SHEET) document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
    [setup, document.title, fetchedAt] = [setupIn(page), page.title, -Infinity];
    history.replaceState(null, "", path);
    if (store.isMine) store.set({ book: { ...store.book, page: path } });
    keepForOffline(setup.links.worker);
    onChange();
  }

  /** Whether a game may be followed by another is the server's to say. Until it has, the phone lets the table play. */
  const linksOf = (keeper) => (isOwn(keeper) ? setup.links : { site: setup.links.site, rematch: true });

  const opening = openingOf(setup);
  if (opening && setup.links.api) keepForOffline(setup.links.worker);
  return { opening, namedBook, turnTo, catchUp, linksOf };
}
