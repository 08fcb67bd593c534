// What the projector and the prize-giving share: one slide at a time, keys, full screen, no screen saver.

const STEP_OF_KEY = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, Enter: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const CONTROLS_STAY = 3000;
const SMALLEST_NAME = 0.5;

export function slides() {
  return [...document.querySelectorAll(".slide")];
}

export function show(shown) {
  for (const slide of slides()) slide.hidden = slide !== shown;
  for (const name of shown.querySelectorAll(".name")) fit(name);
}

/** A long name is set smaller rather than cut: its end may be what tells two people apart. */
function fit(name) {
  name.style.fontSize = "";
  const share = name.clientWidth / name.scrollWidth;
  const size = Number.parseFloat(getComputedStyle(name).fontSize);
  if (share < 1) name.style.fontSize = `${Math.floor(size * Math.max(share * 0.97, SMALLEST_NAME))}px`;
}

/** Calls `step` with 1 or -1 for a key, a presenter's remote, a click on the slide or a control. */
export function onStep(step) {
  document.addEventListener("keydown", (event) => {
    const pressesControl = [" ", "Enter"].includes(event.key) && event.target.closest("a, button");
    if (!(event.key in STEP_OF_KEY) || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // A key that is held down must not give away the winner.
    if (!event.repeat) step(STEP_OF_KEY[event.key]);
  });
  document.addEventListener("click", (event) => {
    const control = event.target.closest("a, button");
    if (event.detail > 1 && !control) return;
    if (!control || control.dataset.step) step(Number(control?.dataset.step ?? 1));
    // After a click with the mouse, the space bar should turn the slide, not press the control again.
    if (event.detail) control?.blur();
  });
}

addEventListener("resize", () => show(slides().find((slide) => !slide.hidden)));

let resting;
document.addEventListener("pointermove", () => {
  document.body.classList.add("awake");
  clearTimeout(resting);
  resting = setTimeout(() => document.body.classList.remove("awake"), CONTROLS_STAY);
});

document.querySelector("[data-fullscreen]").addEventListener("click", () => {
  const page = document.documentElement;
  // Newer browsers: Safari before 16.4 has these with its prefix, and an iPhone has none.
  const [shown, leave, enter] = [document.fullscreenElement, document.exitFullscreen, page.requestFullscreen];
  if (shown ?? document.webkitFullscreenElement) (leave ?? document.webkitExitFullscreen).call(document);
  else (enter ?? page.webkitRequestFullscreen)?.call(page)?.catch(() => {});
});

// Plain HTTP has no wake lock, and the browser drops it whenever the page is hidden.
function stayAwake() {
  // Newer browsers: in the others the screen follows the computer's own setting.
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
