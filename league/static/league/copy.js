// Passes on the address beside a button. Plain HTTP has no `navigator.clipboard`, so this copies a selection.

for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const address = button.closest(".pass-on").querySelector(".address");
  // Newer browsers: the others copy it.
  if ("share" in button.dataset && navigator.share) return navigator.share({ url: address.textContent }).catch(() => {});
  getSelection().selectAllChildren(address);
  if (document.execCommand("copy")) button.textContent = button.dataset.copy;
});
