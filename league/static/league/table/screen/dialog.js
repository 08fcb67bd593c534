// The page's one dialog. Its content is a function, so that it follows the sheet while it is open.

import { button, h, render } from "../parts/dom.js";
import { isSecondTap } from "../parts/taps.js";
import { say } from "../parts/words.js";

const dialog = document.getElementById("dialog");
let content = null;
let about;

export const isOpenAbout = (topic) => dialog.open && about === topic;

/** `describe` returns `{title, body, dismiss, about}`, or nothing once there is no more to ask. */
export function openDialog(describe) {
  content = describe;
  if (!drawDialog()) return;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  dialog.querySelector("h2").focus();
}

export function closeDialog() {
  content = null;
  dialog.close();
}

export function drawDialog() {
  if (!content) return;
  const shown = content();
  if (!shown) return closeDialog();
  about = shown.about;
  render(dialog, [
    h(
      "header",
      null,
      h("h2", { id: "dialog-title", tabindex: -1 }, shown.title),
      button({ id: "close-dialog" }, closeDialog, say(shown.dismiss ?? "close")),
    ),
    h("div", null, shown.body),
  ]);
  return true;
}

/** A button that closes the dialog and then acts. */
export const answer = (attributes, act, ...label) =>
  button(
    attributes,
    () => {
      closeDialog();
      act();
    },
    label,
  );

export const tell = (title, text) => openDialog(() => ({ title, body: h("p", null, text) }));

/** Without signal a link leads to the browser's error page, and over plain HTTP there may be no way back. */
export const stayOffline = (keeper) => (click) => {
  if (keeper.sync.reachable) return;
  click.preventDefault();
  tell(click.currentTarget.textContent, say("needs_signal"));
};

dialog.addEventListener("cancel", closeDialog);
dialog.addEventListener("click", (event) => isSecondTap(event) && event.stopPropagation(), { capture: true });
