// A table card that is waiting opens its sheet as soon as there is one.
import "./live.js";

function follow() {
  const link = document.querySelector("[data-follow]");
  if (link) location.replace(link.href);
}

document.addEventListener("live:update", follow);
follow();
