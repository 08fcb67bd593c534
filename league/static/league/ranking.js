// Searches the standings as one types, without asking the server.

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

document.addEventListener("input", search);
document.addEventListener("live:update", search);
document.addEventListener("submit", (event) => {
  if (event.target.id !== "search") return;
  event.preventDefault();
  // Puts a phone's keyboard away.
  if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur();
});
addEventListener("pageshow", search);
