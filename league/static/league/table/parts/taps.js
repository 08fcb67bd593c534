// A tap counts as soon as the finger lifts. But a button can appear under the finger, and the second half of a
// double tap is not meant for it.

const QUICK_MS = 350;
const NEAR_PX = 30;

let lastTouch = null;
let touchedAgain = false;
let lifting = false;

const isNear = (one, other) => Math.hypot(one.screenX - other.screenX, one.screenY - other.screenY) < NEAR_PX;

// Not every phone counts taps in `detail`, as a mouse does its clicks.
addEventListener(
  "pointerdown",
  (event) => {
    const touch = event.pointerType === "touch" ? event : null;
    touchedAgain =
      Boolean(touch && lastTouch) && touch.timeStamp - lastTouch.timeStamp < QUICK_MS && isNear(touch, lastTouch);
    lastTouch = touch;
  },
  { capture: true },
);

/**
 * Clicks a button of `area` at once, where the browser would first act out a mouse, with a layout for each step.
 * A touch that scrolls, slides away, meets a second finger or misses the buttons is left to the browser.
 */
export function clickOnLifting(area) {
  let pressed = null;
  area.addEventListener("pointerdown", (event) => {
    pressed = event.pointerType === "touch" && event.isPrimary ? event : null;
  });
  area.addEventListener("pointercancel", () => (pressed = null));
  area.addEventListener("touchend", (event) => {
    const button = pressed?.target.closest("button:enabled");
    if (!button || !event.cancelable || event.touches.length || !isNear(pressed, event.changedTouches[0])) return;
    event.preventDefault();
    lifting = true;
    button.click();
    lifting = false;
  });
}

/** A click from the keyboard has no `detail`. */
export const isSecondTap = (click) => click.detail > 1 || ((click.detail > 0 || lifting) && touchedAgain);
export const singleTap = (handle) => (click) => isSecondTap(click) || handle();
