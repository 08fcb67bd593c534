// Shows the progress of an import. Without this script, the forms work all the same.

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
preview?.addEventListener("submit", async (event) => {
  if (event.submitter?.name === "discard") return;
  event.preventDefault();
  const lost = preview.querySelector("[data-lost]");
  lost.hidden = true;
  setBusy(preview, true);
  preview.querySelector(".progress").scrollIntoView({ block: "nearest" });
  if (!(await runImport(preview).catch(() => false))) {
    setBusy(preview, false);
    lost.hidden = false;
  }
});
