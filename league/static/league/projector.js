// Turns the slides by itself. It goes on with those that it has while the server is away.
import "./live.js";
import { onStep, show, slides } from "./wall.js";

const SLIDE_STAYS = 10_000;

let current;
let timer;

function turn(step) {
  const all = slides();
  current = all.at((all.indexOf(current) + step) % all.length);
  show(current);
  clearTimeout(timer);
  timer = setTimeout(turn, SLIDE_STAYS, 1);
}

document.addEventListener("live:update", () => (current.isConnected ? show(current) : turn(1)));
onStep(turn);
turn(1);
