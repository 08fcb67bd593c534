// One request to the API. Only the API's own answer counts: all else is as good as no signal.

import { BROWSER } from "./doors.js";

const PATIENCE_MS = 10_000;
const REFUSALS = [404, 409, 422, 423, 429];

/** Resolves to `{status, body, etag}`, or to null. `sheet` is the id that a state must have to be believed. */
export async function ask(url, { method = "GET", body, etag, sheet } = {}, { fetch, clock } = BROWSER) {
  const stop = new AbortController();
  const timer = clock.setTimeout(() => stop.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, {
      method,
      body: body && JSON.stringify(body),
      headers: { ...(body && { "Content-Type": "application/json" }), ...(etag && { "If-None-Match": etag }) },
      cache: "no-store",
      redirect: "error",
      signal: stop.signal,
    });
    const { status, ok } = response;
    if (status === 304 && etag) return { status, etag };
    const answer = await response.json();
    const isState = Array.isArray(answer.deals) && answer.sheet === (sheet ?? answer.sheet);
    const isRefusal = REFUSALS.includes(status) && Boolean(answer.errors[0].code);
    return (ok ? isState : isRefusal) ? { status, body: answer, etag: response.headers.get("ETag") } : null;
  } catch {
    return null;
  } finally {
    clock.clearTimeout(timer);
  }
}
