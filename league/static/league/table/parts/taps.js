// A button can appear under the finger, and the second half of a double tap is not meant for it.

const QUICK_MS = 350;
const NEAR_PX = 30;

let lastTouch = null;
let touchedAgain = false;

// Not every phone counts taps in `detail`, as a mouse does its clicks.
addEventListener(
  "pointerdown",
  (event) => {
    const touch = event.pointerType === "touch" ? event : null;
    touchedAgain =
      Boolean(touch && lastTouch) &&
      touch.timeStamp - lastTouch.timeStamp < QUICK_MS &&
      Math.hypot(touch.screenX - lastTouch.screenX, touch.screenY - lastTouch.screenY) < NEAR_PX;
    lastTouch = touch;
  },
  { capture: true },
);

/** A click from the keyboard has no `detail`. */
export const isSecondTap = (click) => click.detail > 1 || (click.detail > 0 && touchedAgain);
export const singleTap = (handle) => (click) => isSecondTap(click) || handle();
