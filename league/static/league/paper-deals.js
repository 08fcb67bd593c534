// Typing in a paper sheet without looking up: the cursor moves on, the columns add up, and a draft survives a reload.
// The server checks the deals; the sums here are only for comparing with the paper.

const KNOCK_KEYS = ["*", "+", "?"];
const HALF_KEYS = [",", ".", "½"];

const rules = JSON.parse(document.getElementById("paper-rules").textContent);
const form = document.querySelector("[data-paper]");
const rows = [...form.querySelectorAll("[data-deal]")].map((row) => [...row.querySelectorAll("input:not([type])")]);
const cells = rows.flat().filter((cell) => !cell.disabled);
const draftKey = `paper-${form.dataset.paper}`;

/** The cell that the cursor has just left by itself. A mark typed now still belongs to it. */
let justLeft = null;
let lastKey = "";

function handOf(cell) {
  return cell.value.replace("*", "").trim().toUpperCase();
}

function pointsOf(cell) {
  const hand = handOf(cell).replace(/½|[.,]5$/, ".5");
  const named = { "": null, "-": null, F: rules.feuer, FEUER: rules.feuer, H: 31, HOSN: 31, SCHNAUZ: 31 };
  if (hand in named) return named[hand];
  return rules.values.includes(Number(hand)) ? Number(hand) : Number.NaN;
}

function showSums() {
  const sums = [...rules.earlier];
  for (const row of rows) {
    const values = row.map(pointsOf).filter((value) => value !== null);
    row.forEach((cell, seat) => {
      const value = pointsOf(cell);
      const earns = { always: true, not_lowest: value > Math.min(...values), highest: value === Math.max(...values) };
      sums[seat] += (value ?? 0) + (cell.value.includes("*") && earns[rules.bonusIf] ? rules.bonus : 0);
    });
  }
  form.querySelectorAll("[data-sum]").forEach((sum, seat) => {
    sum.textContent = Number.isNaN(sums[seat]) ? "?" : String(sums[seat]).replace(".5", "½");
  });
}

function changed() {
  showSums();
  try {
    sessionStorage.setItem(draftKey, JSON.stringify([...new FormData(form)].filter(([name]) => /^(hand|unknown)_/.test(name))));
  } catch {
    // Without storage there is just no draft.
  }
}

function restoreDraft() {
  try {
    for (const [name, text] of JSON.parse(sessionStorage.getItem(draftKey)) ?? []) {
      const input = form.elements[name];
      if (input) input[input.type === "checkbox" ? "checked" : "value"] = text;
    }
  } catch {
    // Likewise.
  }
}

function moveTo(cell) {
  (cell ?? form.querySelector("button")).focus();
  cell?.select();
}

function moveDown(cell, step) {
  const row = rows.findIndex((one) => one.includes(cell));
  const below = rows[row + step]?.[rows[row].indexOf(cell)];
  if (below) moveTo(below);
}

function markKnocker(cell, isUnknown) {
  for (const other of rows.find((row) => row.includes(cell))) other.value = other.value.replace("*", "");
  cell.closest("tr").querySelector("[type=checkbox]").checked = isUnknown;
  if (!isUnknown) cell.value += "*";
}

/** Whether the key belongs to the hand that the cursor has just left, and is thereby used up. */
function finishes(cell, { key, shiftKey }) {
  if (HALF_KEYS.includes(key)) cell.value = cell.value.replace(/^30(?![½.,])/, "30½");
  // The cursor has moved on already, so one Enter out of habit must not skip a seat.
  else if (["Enter", "Tab", " "].includes(key) && !shiftKey) justLeft = null;
  else return key === "5" && handOf(cell) === "30½";
  return true;
}

/** Whether the key has moved the cursor. */
function moves(cell, key) {
  const index = cells.indexOf(cell);
  if (key === "Enter") moveTo(cells[index + 1]);
  else if (key === "Backspace" && !cell.value && index > 0) moveTo(cells[index - 1]);
  else if (key === "ArrowDown" || key === "ArrowUp") moveDown(cell, key === "ArrowDown" ? 1 : -1);
  else return false;
  return true;
}

form.addEventListener("keydown", (event) => {
  const cell = cells.includes(event.target) ? event.target : null;
  lastKey = event.key;
  if (event.key === "Shift" || event.ctrlKey || event.metaKey) return;
  if ((justLeft ?? cell) && KNOCK_KEYS.includes(event.key)) {
    markKnocker(justLeft ?? cell, event.key === "?");
  } else if (!(justLeft && finishes(justLeft, event))) {
    justLeft = null;
    if (!(cell && moves(cell, event.key))) return;
  }
  event.preventDefault();
  changed();
});

form.addEventListener("input", ({ target, data }) => {
  if (cells.includes(target)) {
    const isWhole = /^(\d\d|[7-9F-])$/.test(handOf(target));
    target.setAttribute("aria-invalid", isWhole && Number.isNaN(pointsOf(target)));
    // An impossible value moves on too, so that whoever types blind stays in step with the paper.
    // A keyboard on a screen names no keys: there the cursor stays, or a * would mark the wrong seat.
    if (isWhole && data === lastKey) {
      moveTo(cells[cells.indexOf(target) + 1]);
      justLeft = target;
    }
  }
  changed();
});
form.addEventListener("pointerdown", () => {
  justLeft = null;
});

if (!("sent" in form.dataset)) restoreDraft();
showSums();
const firstFault = form.querySelector("tbody .errorlist")?.closest("tr").previousElementSibling;
moveTo(form.querySelector("[aria-invalid=true]") ?? firstFault?.querySelector("input:enabled") ?? cells.find((cell) => !cell.value));
