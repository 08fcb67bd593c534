// The rules page's hand calculator. A fourth card starts the next hand.

import { halvesText, readHand } from "./table/rules/hands.js";

const calculator = document.getElementById("calculator");
const options = JSON.parse(document.getElementById("options").textContent);
const output = calculator.querySelector("output");
const buttons = [...calculator.querySelectorAll("button")];
let chosen = [];

function show() {
  for (const button of buttons) button.setAttribute("aria-pressed", chosen.includes(button));
  document.getElementById("chosen").replaceChildren(...chosen.map((one) => one.firstElementChild.cloneNode(true)));
  if (chosen.length < 3) {
    output.textContent = output.dataset.prompt;
    return;
  }
  const hand = readHand(chosen.map((button) => button.value).join(" "), options);
  const value = Object.assign(document.createElement("b"), { textContent: halvesText(hand.halves) });
  output.replaceChildren(value, ` ${output.dataset[hand.kind]}`);
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    if (chosen.includes(button)) chosen = chosen.filter((one) => one !== button);
    else chosen = [...(chosen.length < 3 ? chosen : []), button];
    show();
  });
}
show();
calculator.hidden = false;
