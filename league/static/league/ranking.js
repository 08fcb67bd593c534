// Searches the standings as one types, without asking the server, and opens them at the reader's own row.

import { me } from "./me.js";
import { matches } from "./names.js";

const textOf = (row) => [...row.querySelectorAll("th :is(a, b, .slim)")].map((part) => part.textContent).join(" ");

function search() {
  const query = document.querySelector("#search [type=search]")?.value.trim();
  if (query === undefined) return;
  const rows = [...document.querySelectorAll("#ranking tbody tr")];
  for (const row of rows) row.hidden = query !== "" && !matches(query, textOf(row));
  document.getElementById("nobody-found").hidden = rows.some((row) => !row.hidden);
  for (const link of document.querySelectorAll("[data-keeps-search]")) {
    const address = new URL(link.href);
    if (query) address.searchParams.set("q", query);
    else address.searchParams.delete("q");
    link.href = address;
  }
}

function markMyRow() {
  const row = document.getElementById(`player-${me().player}`);
  row?.setAttribute("aria-current", "true");
  return row;
}

const myRow = markMyRow();
const isFreshVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
if (myRow && isFreshVisit && !location.hash && myRow.getBoundingClientRect().bottom > innerHeight) {
  myRow.scrollIntoView({ block: "center" });
}

document.addEventListener("live:update", markMyRow);
document.addEventListener("input", search);
document.addEventListener("live:update", search);
document.addEventListener("submit", (event) => {
  if (event.target.id !== "search") return;
  event.preventDefault();
  // Puts a phone's keyboard away.
  if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur();
});
addEventListener("pageshow", search);
