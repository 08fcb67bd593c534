// Copies the address beside a button. Plain HTTP has no `navigator.clipboard`, so this copies a selection.

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(button.closest(".pass-on").querySelector(".address"));
    if (document.execCommand("copy")) button.textContent = button.dataset.copy;
  });
}
