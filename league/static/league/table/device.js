// What only a secure origin allows: opening without a network, and keeping the screen awake.

/** The worker keeps this page, which it could not see being loaded if it was not running yet. */
export async function keepForOffline(workerUrl) {
  if (!navigator.serviceWorker) return;
  // A private window may refuse; the page then works as it does over plain HTTP.
  const [keep, registration] = [location.pathname, await navigator.serviceWorker.register(workerUrl).catch(() => null)];
  // Not `ready`: a page of regulars that has become a table's has two workers.
  const coming = registration?.installing ?? registration?.waiting;
  if (registration?.active) registration.active.postMessage({ keep });
  else coming?.addEventListener("statechange", () => coming.state === "activated" && coming.postMessage({ keep }));
}

let lock = null;

/** The browser takes the lock back whenever the page is hidden, and refuses it on a low battery. */
export async function keepAwake(wanted) {
  // Newer browsers: in the others the screen goes dark as usual.
  if (wanted && !document.hidden && !lock && navigator.wakeLock) {
    lock = navigator.wakeLock.request("screen").catch(() => null);
    const held = await lock;
    if (held) held.onrelease = () => (lock = null);
    else lock = null;
  } else if (!wanted) (await lock)?.release();
}
