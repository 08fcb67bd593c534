// Keeps the rules in plain sentences in step with the choices of the season form.

const form = document.querySelector(".season-form");
const sentences = document.getElementById("sentences");
let latest = "";

form.addEventListener("change", async () => {
  const choices = new URLSearchParams(new FormData(form));
  for (const unneeded of ["csrfmiddlewaretoken", "name", "reason"]) choices.delete(unneeded);
  const url = `${sentences.dataset.url}?${choices}`;
  latest = url;
  const html = await fetch(url).then((response) => response.text()).catch(() => "");
  const answer = new DOMParser().parseFromString(html, "text/html").querySelector("[data-sentences]");
  // Without an answer, no sentences are better than those of the choices before.
  if (url === latest) sentences.replaceChildren(answer ?? "");
});
