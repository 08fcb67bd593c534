const snippet = document.getElementById("snippet");

document.getElementById("copy").addEventListener("click", () => {
  snippet.select();
  // `navigator.clipboard` is missing on plain HTTP.
  document.getElementById("copied").hidden = !document.execCommand("copy");
});
