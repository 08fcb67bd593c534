// Keeps a preview true to its choices, and shows the progress of an import. Without this, the forms still work.

import { Idiomorph } from "./vendor/idiomorph.js";

const PROGRESS_TYPE = "application/x-ndjson";

function setBusy(form, busy) {
  form.querySelector(".progress").hidden = !busy;
  for (const button of form.querySelectorAll("button")) button.disabled = busy;
}

function showProblems(sentences) {
  const notice = document.querySelector("[data-problems]");
  const items = sentences.map((sentence) => Object.assign(document.createElement("li"), { textContent: sentence }));
  notice.querySelector("ul").replaceChildren(...items);
  notice.hidden = false;
  notice.scrollIntoView({ block: "center" });
}

async function* linesOf(response) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Returns false if the answer broke off, so that nobody knows whether the import was stored. */
async function runImport(form) {
  const response = await fetch(location.href, {
    method: "POST",
    body: new URLSearchParams(new FormData(form)),
    headers: { Accept: PROGRESS_TYPE },
    redirect: "manual",
  });
  if (!response.headers.get("Content-Type")?.startsWith(PROGRESS_TYPE)) {
    form.submit(); // The server has a page to show, such as the form with its errors.
    return true;
  }
  for await (const line of linesOf(response)) {
    if (line.done) {
      location.replace(line.done);
      return true;
    }
    if (line.problems) {
      setBusy(form, false);
      showProblems(line.problems);
      return true;
    }
    form.querySelector("progress").value = line.percent;
  }
  return false;
}

const upload = document.querySelector("[data-upload]");
if (upload) {
  upload.addEventListener("submit", () => setBusy(upload, true));
  addEventListener("pageshow", () => setBusy(upload, false));
}

const preview = document.querySelector("[data-import]");
let latest;

/** Shows the preview for the choices as they now are, and leaves the grid scrolled where it is. */
async function refresh() {
  const body = new URLSearchParams([...new FormData(preview), ["refresh", ""]]);
  const request = fetch(location.href, { method: "POST", body }).then((answer) => answer.text());
  latest = request;
  const page = new DOMParser().parseFromString(await request.catch(() => ""), "text/html");
  if (request !== latest) return;
  preview.querySelector("[data-lost]").hidden = Boolean(page.querySelector("[data-import]"));
  if (!page.querySelector("[data-import]")) return;
  for (const part of ["[data-problems]", "[data-import]"]) {
    Idiomorph.morph(document.querySelector(part), page.querySelector(part), { ignoreActiveValue: true });
  }
}

preview?.addEventListener("change", ({ target }) => target.closest("[data-choices]") && refresh());
document.documentElement.classList.add("refreshes-itself");
preview?.addEventListener("submit", async (event) => {
  if (event.submitter?.name === "discard") return;
  event.preventDefault();
  if (event.submitter?.name === "refresh") return refresh();
  const lost = preview.querySelector("[data-lost]");
  lost.hidden = true;
  setBusy(preview, true);
  preview.querySelector(".progress").scrollIntoView({ block: "nearest" });
  if (!(await runImport(preview).catch(() => false))) {
    setBusy(preview, false);
    lost.hidden = false;
  }
});
