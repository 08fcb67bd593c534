// The sheet as a file that the site imports again, made on the phone so that it needs no signal.
// Its keywords are part of the file format, and the same in every language.

import { isHand, SITS_OUT } from "./rules/hands.js";

// The apostrophe keeps a spreadsheet from taking a name for a formula.
const nameCell = (name) => (/^[=+\-@']/.test(name) ? `'${name}` : name);
const quoted = (cell) => (/[;"\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

function handCell(deal, stint, hasTokens) {
  const { seat, first_deal, last_deal } = stint;
  if (deal.places) return stint.place ? `Platz ${stint.place}` : "";
  if (deal.number < first_deal || deal.number > (last_deal ?? deal.number)) return hasTokens ? "" : SITS_OUT;
  const text = deal.hands[seat];
  if (isHand(text)) return text.replace(".", ",") + (deal.knocker === seat ? "*" : "");
  if (!text && deal.payers?.includes(seat)) return "zahlt";
  if (!text && deal.payers && deal.seatsIn.includes(seat)) return "frei";
  return text ?? (hasTokens ? "" : SITS_OUT);
}

/** Who leaves a token game after so many deals, and who takes over whose seat. */
function seatingRows(stints, played) {
  const cells = stints.map((stint, index) => {
    const [before, after] = [stints[index - 1], stints[index + 1]].map((other) => other?.seat === stint.seat && other);
    if (before && stint.first_deal === played + 1) return `für ${before.name}`;
    return stint.last_deal === played && after?.first_deal !== played + 1 ? "geht" : "";
  });
  return cells.some(Boolean) ? [["", ...cells]] : [];
}

function sheetRows({ options, stints, deals, first_dealer, ended_early }) {
  const hasTokens = options.scoring === "tokens";
  const seating = (played) => (hasTokens ? seatingRows(stints, played) : []);
  const rules = Object.entries(options).filter(([, value]) => value !== null);
  const dealRow = (deal) => {
    const isIn = (seat) => deal.seatsIn.includes(seat);
    const fits = (seat) => (deal.hands[seat] ? isIn(seat) : deal.payers || deal.places || !isIn(seat));
    const inStep = deal.counted && stints.every(({ seat }) => fits(seat));
    const number = `${deal.number}${deal.knocker === "unknown" ? "?" : ""}${inStep ? "" : "!"}`;
    return [number, ...stints.map((stint) => handCell(deal, stint, hasTokens))];
  };
  return [
    ["Hausregeln", ...rules.map(([name, value]) => `${name}=${[value].flat().join(" ")}`)],
    ["Erster Geber", nameCell(stints.find(({ seat }) => seat === first_dealer).name)],
    ["Spiel", ...stints.map(({ name }) => nameCell(name))],
    ...seating(0),
    ...deals.flatMap((deal) => [dealRow(deal), ...seating(deal.number)]),
    ...(ended_early ? [["Ende"]] : []),
  ];
}

/** `table` is the replayed sheet, with the deals that still wait. */
export function saveSheetFile(table) {
  const lines = sheetRows(table).map((row) => `${row.map(quoted).join(";")}\r\n`);
  const link = document.createElement("a");
  // Without the byte order mark, Excel garbles the umlauts.
  link.href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  link.download = `hosnobe-${table.sheet.slice(0, 8)}.csv`;
  link.click();
}
