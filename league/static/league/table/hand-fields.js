// Gives an ordinary form the table's pads. The form has `data-hand-fields`, a text input with `data-hand-seat`
// for each seat, a `knocker` field, and `{% hand_pads %}`. Checking and sending stay the form's business.

import { handText, smallCards } from "./parts/cards.js";
import { button, h, render } from "./parts/dom.js";
import { cardPad, padSwitch, valuePad } from "./parts/pads.js";
import { shortName } from "./parts/short-names.js";
import { say } from "./parts/words.js";
import { preferPad, preferredPad } from "./queue/store.js";
import { handIn, SITS_OUT } from "./rules/hands.js";

function enhance(form) {
  const holder = form.querySelector("[data-hand-pads]");
  // A game that was entered as its places has no hands to tap.
  if (!holder) return;
  const options = JSON.parse(holder.dataset.handPads);
  const inputs = [...form.querySelectorAll("[data-hand-seat]:enabled")];
  let pad = preferredPad() === "cards" ? "cards" : "values";
  let current;
  let cards;

  function moveTo(input) {
    current = input;
    cards = [];
    draw();
  }

  function enter(text) {
    const input = current;
    input.value = text.replace(".5", "½");
    input.dispatchEvent(new Event("input", { bubbles: true }));
    moveTo(inputs[inputs.indexOf(input) + 1]);
  }

  function addCard(card) {
    cards.push(card);
    if (cards.length === 3) enter(cards.join(" "));
    else draw();
  }

  function choosePad(chosen) {
    pad = chosen;
    preferPad(pad);
    moveTo(current);
  }

  const nameOf = (input) => input.labels[0]?.textContent.trim().replace(/:$/, "") ?? input.getAttribute("aria-label");

  /** The inputs may have scrolled off a small screen, so the pad repeats them. */
  function seatButton(input) {
    const hand = handIn(input.value.trim(), options);
    const shown = input === current && cards.length ? smallCards(cards, options) : hand ? handText(hand) : input.value;
    const attributes = { "aria-pressed": input === current, "data-pad-seat": input.dataset.handSeat };
    return button(attributes, () => moveTo(input), shortName(nameOf(input), inputs.map(nameOf)), h("b", null, shown));
  }

  function draw() {
    const others = inputs.filter((input) => input !== current);
    const used = [...cards, ...others.flatMap((input) => handIn(input.value.trim(), options)?.cards ?? [])];
    for (const input of inputs) input.classList.toggle("current-hand", input === current);
    render(holder, [
      h("div", { class: "pad-seats" }, inputs.map(seatButton)),
      h(
        "fieldset",
        { disabled: !current },
        pad === "cards" ? cardPad(options, used, addCard) : valuePad(options, enter),
      ),
      h(
        "div",
        { class: "pad-bar" },
        padSwitch(["values", "cards"], pad, choosePad),
        button({ disabled: !current }, () => enter(SITS_OUT), say("sits_out")),
      ),
    ]);
  }

  for (const input of inputs) {
    input.addEventListener("focus", () => moveTo(input));
    input.addEventListener("input", () => {
      if (input.value.includes("*") && form.elements.knocker) {
        input.value = input.value.replaceAll("*", "");
        form.elements.knocker.value = input.dataset.handSeat;
      }
      draw();
    });
  }
  moveTo(inputs.find((input) => input === document.activeElement || input.matches("[aria-invalid=true]")) ?? inputs[0]);
}

for (const form of document.querySelectorAll("form[data-hand-fields]")) enhance(form);
