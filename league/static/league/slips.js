// Typing in slips by keyboard alone: the table's number, Enter, the figures column by column, Enter.
// The server checks the figures. Without this script, the forms work all the same.

// At a larger table a place may have two digits.
const MOST_SEATS_FOR_ONE_KEY = 9;

const tableField = document.getElementById("table");
const slips = [...document.querySelectorAll("[data-table]")];

/** Whether the cursor has just moved on by itself, so that an Enter out of habit must skip nothing. */
let movedOn = false;

function cellsOf(slip) {
  return [...slip.querySelectorAll("[data-game]")].sort((one, other) => one.dataset.game - other.dataset.game);
}

function columnOf(cell) {
  return cellsOf(cell.form).filter((other) => other.dataset.game === cell.dataset.game);
}

function moveTo(slip, cell) {
  (cell ?? slip.querySelector("[data-last]")).focus();
  cell?.select();
}

function moveFrom(cell, step) {
  const cells = cellsOf(cell.form);
  moveTo(cell.form, cells[Math.max(cells.indexOf(cell) + step, 0)]);
}

function open(wanted) {
  for (const slip of slips) slip.hidden = slip !== wanted;
  movedOn = false;
  if (!wanted) {
    tableField.focus();
    return tableField.select();
  }
  document.querySelector("[data-saved]")?.remove();
  moveTo(wanted, wanted.querySelector("[aria-invalid=true]") ?? cellsOf(wanted)[0]);
}

function enter(cell) {
  const column = columnOf(cell);
  if (!("places" in cell.form.dataset) && cell === column.at(-1)) cell.form.querySelector("button").click();
  else if ("places" in cell.form.dataset && column.every((one) => !one.value)) moveFrom(column.at(-1), 1);
  else moveFrom(cell, 1);
}

/** Whether the key has been used. */
function steers(cell, { key, shiftKey }) {
  if (key === "Enter" || key === " " || (key === "Tab" && !shiftKey)) {
    if (!movedOn) key === "Enter" ? enter(cell) : moveFrom(cell, 1);
  } else if (key === "ArrowDown") moveFrom(cell, 1);
  else if (key === "ArrowUp" || (key === "Backspace" && !cell.value)) moveFrom(cell, -1);
  else if (key === "Tab" && cell !== cellsOf(cell.form)[0]) moveFrom(cell, -1);
  else return false;
  return true;
}

tableField.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const wanted = slips.find((slip) => Number(slip.dataset.table) === Number(tableField.value));
  document.querySelector("[data-no-table]").hidden = Boolean(wanted);
  open(wanted);
});

for (const slip of slips) {
  slip.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (key === "Escape") {
      // These figures may be another table's.
      for (const cell of cellsOf(slip)) cell.value = "";
      open(null);
    } else if ("game" in target.dataset) {
      if (steers(target, event)) event.preventDefault();
    } else if (key === "Backspace" || key === "ArrowUp") {
      event.preventDefault();
      moveTo(slip, cellsOf(slip).at(-1));
    }
    movedOn = false;
  });
  slip.addEventListener("input", ({ target }) => {
    target.removeAttribute("aria-invalid");
    const isWhole = "places" in slip.dataset && columnOf(target).length <= MOST_SEATS_FOR_ONE_KEY;
    if (isWhole && /^[\d-]$/.test(target.value)) {
      moveFrom(target, 1);
      movedOn = true;
    }
  });
  slip.addEventListener("pointerdown", () => {
    movedOn = false;
  });
}

const shown = slips.find((slip) => !slip.hidden);
if (shown) open(shown);
