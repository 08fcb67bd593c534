// Searches while the organiser types, and saves without a page load, so that the next name can follow at once.

const search = document.getElementById("search");
const input = document.getElementById("who");
const found = document.getElementById("found");
const outcome = document.getElementById("outcome");
const attendees = document.getElementById("attendees");
const till = document.getElementById("till");
const PATIENCE_MS = 15_000;

let searching = Promise.resolve();
let saving = Promise.resolve();

async function load(url, options) {
  const request = new AbortController();
  setTimeout(() => request.abort(), PATIENCE_MS);
  const response = await fetch(url, { ...options, signal: request.signal });
  if (response.status === 404) location.reload(); // The match day has been removed, and the page will say so.
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function complain(text, subject = "") {
  const notice = document.getElementById("complaint").content.firstElementChild.cloneNode(true);
  notice.prepend(text);
  notice.dataset.about = subject;
  outcome.querySelector(`[data-about="${CSS.escape(subject)}"]`)?.remove();
  outcome.append(notice);
  notice.scrollIntoView({ block: "nearest" });
}

async function lookUp(text) {
  const page = await load(`${search.dataset.url}?q=${encodeURIComponent(text)}`);
  // Anything else is a sign-in page, of this site or of the pub's Wi-Fi.
  const answer = page.querySelector("[data-found]");
  if (!answer) throw new Error("no answer");
  outcome.querySelector('[data-about=""]')?.remove();
  return answer;
}

async function showMatches(text) {
  const answer = text.trim() ? await lookUp(text).catch(() => complain(outcome.dataset.offline)) : null;
  if (text === input.value) found.replaceChildren(answer ?? "");
  return answer;
}

function clearSearch() {
  input.value = "";
  searching = Promise.resolve();
  found.replaceChildren();
  input.focus();
}

function save(form, button, name, only) {
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  if (only) body.set("only", only);
  saving = saving.then(async () => {
    try {
      show(await load(form.action, { method: "POST", body }), name, body.get("do") === "mark");
    } catch {
      complain(`${outcome.dataset.failed} ${name}`, name);
    }
  });
}

function saveArrival(form, button) {
  save(form, button, button.querySelector("b")?.textContent ?? form.elements.name.value);
}

function show(page, name, onlyMarks) {
  const notices = page.querySelectorAll("main > .notice[role=status]");
  const refused = page.querySelector("#found .errorlist");
  document.getElementById("tally").replaceChildren(...page.getElementById("tally").childNodes);
  till.replaceChildren(...page.getElementById("till").childNodes);
  // What failed for another name stays in sight until that one is saved or dismissed.
  const failures = [...outcome.querySelectorAll("[data-about]")].filter((one) => one.dataset.about !== name);
  outcome.replaceChildren(...failures, ...notices);
  if (refused) {
    found.replaceChildren(...page.getElementById("found").childNodes);
    found.querySelector("[name=addition]").focus();
  } else if (!onlyMarks || outcome.querySelector(".error:not([data-about]), .warning")) {
    attendees.replaceChildren(...page.getElementById("attendees").childNodes);
  }
  outcome.querySelector(".error:not([data-about])")?.scrollIntoView({ block: "nearest" });
}

input.addEventListener("input", () => {
  searching = showMatches(input.value);
});

// Enter checks in a player only for their whole name. The field is free for the next name at once.
search.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [text, pending] = [input.value, searching];
  if (!text.trim()) return;
  clearSearch();
  const answer = (await pending) ?? (await showMatches(text));
  const meant = answer?.querySelector(".meant");
  if (meant) {
    saveArrival(meant.form, meant);
  } else if (input.value) {
    complain(`${outcome.dataset.unclear} ${text}`, text);
  } else {
    input.value = text;
    found.replaceChildren(answer ?? "");
    found.querySelector("[data-not-taken]")?.removeAttribute("hidden");
    found.querySelector(".walk-in")?.setAttribute("open", "");
    if (!found.querySelector(".found")) found.querySelector("[name=club]")?.focus();
  }
});

found.addEventListener("submit", (event) => {
  event.preventDefault();
  saveArrival(event.target, event.submitter);
  clearSearch();
});

outcome.addEventListener("click", ({ target }) => target.closest("[data-about] button")?.parentElement.remove());

search.parentElement.addEventListener("keydown", (event) => {
  const stops = [input, ...found.querySelectorAll(".found button, summary")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
});

input.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text").trim();
  if (!text.includes("\n")) return;
  event.preventDefault();
  const form = document.querySelector("#paste form");
  form.elements.text.value = text;
  form.submit();
});

function saveAttendee(event) {
  event.preventDefault();
  save(event.target, event.submitter, event.target.getAttribute("aria-label"));
}

attendees.addEventListener("submit", saveAttendee);
till.addEventListener("submit", (event) => {
  saveAttendee(event);
  input.focus({ preventScroll: true });
});
attendees.addEventListener("change", ({ target: { form, name } }) =>
  save(form, form.querySelector("[value=mark]"), form.getAttribute("aria-label"), name),
);
attendees.classList.add("saves-itself");
