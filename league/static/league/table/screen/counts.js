// The line that says whether the sheet counts. An organiser can move the sheet while its page is open.

const line = document.getElementById("counts");
const asLoaded = line?.textContent;

export function showWhetherItCounts({ season }) {
  if (!line) return;
  const { season: loadedIn, movedIn, movedOut } = line.dataset;
  const moved = season ? movedIn : movedOut;
  const text = (season ?? "") === loadedIn ? asLoaded : moved;
  if (line.textContent !== text) line.textContent = text;
}
