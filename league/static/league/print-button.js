// Newer browsers: an old Firefox for Android cannot print at all.
document.querySelector("[data-print]").addEventListener("click", () => print());
