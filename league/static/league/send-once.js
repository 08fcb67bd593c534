// A double click sends a form once. The answer to a second sending would be a refusal of what has just been done.

// After this, a form whose answer has not come can be sent again.
const PATIENCE_MS = 8_000;

// On a quick laptop the second click lands on the next page, perhaps on the button that undoes the first.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.type === "submit" && button.form?.method === "post") event.preventDefault();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), PATIENCE_MS);
});

addEventListener("pagehide", () => {
  for (const form of document.forms) form.removeAttribute("aria-busy");
});
