// "That is me": a name in the list behind the projector's code, or the button on a player's page.

import { me, remember } from "./me.js";
import { matches } from "./names.js";

const list = document.getElementById("choose-me");
const buttons = [...document.querySelectorAll("[data-me]")];
const isMe = (button) => button.dataset.me === me().player;

function show() {
  for (const button of buttons) button.setAttribute("aria-pressed", isMe(button));
}

for (const button of buttons) {
  button.hidden = false;
  button.addEventListener("click", () => {
    remember({ player: list || !isMe(button) ? button.dataset.me : null });
    show();
    if (list) location.assign(list.dataset.home);
  });
}
show();

if (list) {
  const hall = new URLSearchParams(location.search).get("hall");
  if (hall) remember({ season: list.dataset.season, hall });
  if (hall && buttons.some(isMe)) location.replace(list.dataset.home);
  list.addEventListener("input", ({ target }) => {
    for (const button of buttons) button.hidden = !matches(target.value, button.textContent);
  });
}
