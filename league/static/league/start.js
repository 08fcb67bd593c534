// The form that starts a sheet: names to tap, the seat order, and only the fields that the choice needs.

import { matches } from "./names.js";
import { isSecondTap } from "./table/parts/taps.js";

const MOST_SUGGESTIONS = 8;
// A usual table, so that the names to tap stay in place while it fills.
const FEWEST_ROWS = 6;

const { names, seasons, ...picker } = JSON.parse(document.getElementById("picker").textContent);
// Whom a name means, where a tap or an answer has told: the server then need not ask.
const answers = new Map();
const form = document.getElementById("start");
const suggestions = document.getElementById("suggestions");
const rows = [...form.querySelectorAll(".seat-rows > li")].map((item) => ({
  item,
  name: item.querySelector("input[type=text]"),
  up: item.querySelector("button"),
  dealer: item.querySelector("input[type=radio]"),
}));

const typed = (row) => row.name.value.trim();

function showChoice() {
  const chosen = form.querySelector("[name=season]:checked");
  const season = seasons[chosen?.value];
  document.getElementById("friendly-rules").hidden = Boolean(form.elements.season) && chosen?.value !== "";
  const deals = document.getElementById("season-deals");
  if (!deals) return;
  deals.hidden = form.elements.deals.disabled = !season?.deals;
  form.elements.deals.placeholder = season?.deals ?? "";
}

function showRows() {
  const lastUsed = rows.map((row) => Boolean(typed(row))).lastIndexOf(true);
  rows.forEach((row, index) => {
    row.item.hidden = index >= Math.max(lastUsed + 2, FEWEST_ROWS);
    row.up.hidden = index === 0 || !typed(row);
  });
}

// While a name is being typed its matches stand below it; otherwise a tap fills the first empty row.
function suggest(typing) {
  const target = typing ?? rows.find((row) => !typed(row));
  const seated = new Set(rows.map(typed));
  const fits = (name) => !seated.has(name) && matches(typed(target), name);
  const offered = target ? names.filter(fits).slice(0, MOST_SUGGESTIONS) : [];
  suggestions.replaceChildren(...offered.map((name) => suggestion(name, target)));
  (typing?.item ?? form.querySelector(".seat-rows").parentElement).append(suggestions);
}

function suggestion(name, row) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
  button.addEventListener("click", (click) => {
    // The next name has moved under the finger by then.
    if (isSecondTap(click)) return;
    row.name.value = name;
    if (Object.keys(picker.answers).includes(name)) answers.set(name, picker.answers[name]);
    dropDoubt(row);
    showRows();
    suggest();
  });
  return button;
}

const dropDoubt = (row) => row.item.querySelector(".seat-doubt")?.remove();

function noteAnswer(row) {
  const answer = row.item.querySelector(".seat-doubt :checked");
  if (answer) answers.set(typed(row), answer.value);
}

// Who deals first, and whom a name means, go with the name.
function moveUp(row, above) {
  for (const one of [row, above]) {
    noteAnswer(one);
    dropDoubt(one);
  }
  if (row.dealer.checked) above.dealer.checked = true;
  else if (above.dealer.checked && typed(above)) row.dealer.checked = true;
  [row.name.value, above.name.value] = [above.name.value, row.name.value];
  showRows();
  suggest();
  (above.up.hidden ? above.dealer : above.up).focus();
}

rows.forEach((row, index) => {
  row.name.addEventListener("input", () => {
    dropDoubt(row);
    showRows();
    suggest(typed(row) ? row : undefined);
  });
  // Enter on a phone's keyboard means "next name", not "start with the names so far".
  row.name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !typed(row) || index === rows.length - 1) return;
    event.preventDefault();
    rows[index + 1].name.focus();
    suggest();
  });
  row.up.addEventListener("click", () => moveUp(row, rows[index - 1]));
});
form.addEventListener("change", showChoice);
form.addEventListener("formdata", ({ formData }) => {
  for (const row of rows) {
    const field = `${row.name.name}_is`;
    if (answers.has(typed(row)) && !formData.has(field)) formData.set(field, answers.get(typed(row)));
  }
});
showChoice();
showRows();
suggest();
