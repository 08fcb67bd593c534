// All that the queue needs of the world. A test brings its own, so that many phones can run in one Node.js.

export const BROWSER = {
  get storage() {
    return localStorage;
  },
  fetch: (url, request) => fetch(url, request),
  clock: {
    now: () => Date.now(),
    setTimeout: (act, delay) => setTimeout(act, delay),
    clearTimeout: (timer) => clearTimeout(timer),
  },
};
