// What the oldest browsers can do, going by MDN's browser-compat-data.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 15.4, safari_ios: 15.4, chrome: 92, chrome_android: 92, firefox: 98, firefox_android: 98 };

const version = (text) => Number.parseFloat(String(text).replace("≤", ""));
const statements = (feature, browser) => [feature?.__compat?.support[browser] ?? []].flat();
const covers = (statement, oldest) =>
  !statement.flags && version(statement.version_added) <= oldest && !(version(statement.version_removed) <= oldest);

/** The oldest browsers that lack a feature. `prefixes` are those under which it is used as well. */
export function lacking(feature, prefixes = []) {
  if (!feature?.__compat) return [];
  const isSpelt = (statement) => !statement.alternative_name && (!statement.prefix || prefixes.includes(statement.prefix));
  return Object.entries(OLDEST)
    .filter(([browser, oldest]) => !statements(feature, browser).some((one) => isSpelt(one) && covers(one, oldest)))
    .map(([browser, oldest]) => `${browser} ${oldest}`);
}

/** Each feature below `parent`, at any depth, as [name, feature]. */
export function* featuresBelow(parent) {
  for (const [name, feature] of Object.entries(parent)) {
    if (name === "__compat") continue;
    yield [name, feature];
    yield* featuresBelow(feature);
  }
}

/** Where several features share a name, the text does not say which is meant, so the best supported stands for all. */
export function byName(features) {
  const best = new Map();
  for (const [name, feature] of features) {
    if (!feature.__compat) continue;
    if (!best.has(name) || lacking(feature).length < lacking(best.get(name)).length) best.set(name, feature);
  }
  return best;
}
