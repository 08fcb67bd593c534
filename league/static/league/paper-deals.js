// Typing in a paper sheet without looking up: the cursor moves on, the columns add up, and a draft survives a reload.
// The server checks the deals; the sums here are only for comparing with the paper.

const rules = JSON.parse(document.getElementById("paper-rules").textContent);
const form = document.querySelector("[data-paper]");
const rows = [...form.querySelectorAll("[data-deal]")].map((row) => [...row.querySelectorAll("input:not([type])")]);
const cells = rows.flat().filter((cell) => !cell.disabled);
const draftKey = `paper-${form.dataset.paper}`;

/** The cell that the cursor has just left by itself. A mark typed now still belongs to it. */
let justLeft = null;

function handOf(cell) {
  return cell.value.replace("*", "").trim().toUpperCase();
}

function pointsOf(cell) {
  const hand = handOf(cell).replace(/½|[.,]5$/, ".5");
  const named = { "": null, "-": null, F: rules.feuer, FEUER: rules.feuer, H: 31, HOSN: 31 };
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

function mark(cell, key) {
  const row = rows.find((one) => one.includes(cell));
  if (key === "," || key === ".") {
    cell.value = cell.value.replace(/^30(?![½.,])/, "30½");
    return;
  }
  for (const other of row) other.value = other.value.replace("*", "");
  cell.closest("tr").querySelector("[type=checkbox]").checked = key === "?";
  if (key !== "?") cell.value += "*";
}

form.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Shift" || event.ctrlKey || event.metaKey) return;
  const index = cells.indexOf(target);
  const meant = justLeft ?? (index < 0 ? null : target);
  const down = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (meant && ("*+?".includes(key) || (justLeft && ",.".includes(key)))) {
    mark(meant, key);
    changed();
  } else if (justLeft && (["Enter", "Tab", " "].includes(key) || (key === "5" && handOf(justLeft) === "30½")) && !event.shiftKey) {
    // The cursor has moved on already, and no hand begins with a 5.
  } else {
    justLeft = null;
    if (index < 0) return;
    if (key === "Enter") moveTo(cells[index + 1]);
    else if (key === "Backspace" && !target.value && index > 0) moveTo(cells[index - 1]);
    else if (down) moveDown(target, down);
    else return;
  }
  if (key === "Enter" || key === "Tab") justLeft = null;
  event.preventDefault();
});

function moveDown(cell, step) {
  const row = rows.findIndex((one) => one.includes(cell));
  const below = rows[row + step]?.[rows[row].indexOf(cell)];
  if (below) moveTo(below);
}

form.addEventListener("input", ({ target, inputType }) => {
  if (cells.includes(target)) {
    const hand = handOf(target);
    const isWhole = /^(\d\d|[7-9F-])$/.test(hand);
    const isWrong = isWhole && Number.isNaN(pointsOf(target));
    target.setAttribute("aria-invalid", isWrong);
    // An impossible value is marked, but moves on too: whoever types on blindly stays in step with the paper.
    if (isWhole && inputType === "insertText") {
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
