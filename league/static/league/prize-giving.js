// Reveals one slide for each key or click. The address keeps the place, so that a reload gives nothing away.
import { onStep, show, slides } from "./wall.js";

const all = slides();
let index = 0;

function turn(step) {
  index = Math.min(Math.max(index + step, 0), all.length - 1);
  show(all[index]);
  history.replaceState(null, "", `#${index}`);
  all[index].querySelector("button")?.focus();
}

onStep(turn);
turn(Number.parseInt(location.hash.slice(1), 10) || 0);
