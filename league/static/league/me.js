// Who this phone's owner is. It stays in the phone's storage and is never sent, so everyone gets the same pages.

const KEY = "hosnobe/me";

/** `player` is an id. `season` and `hall` are those of the projector's code that was last scanned. */
export function me() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

export function remember(facts) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...me(), ...facts }));
  } catch {
    // A private window may refuse, and then the phone simply does not know its owner.
  }
}
