// Lists what the scripts, styles and templates in the given folders use and the oldest browsers lack.
// A use that is guarded, or only polish, says so in a comment on the line before: "Newer browsers: …".
// That covers the next line, and those after it up to the end of a style's rule or to the first semicolon of a script.

import { readFileSync, readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { parse } from "acorn";
import { ownNames, scriptFeatures } from "./scripts.js";
import { styleFeatures } from "./styles.js";
import { data, lacking } from "./support.js";

const EXCUSE = "Newer browsers:";
// The oldest browsers skip these, and the page is as usable without them.
const POLISH = /^(accent-color|cursor|overscroll-behavior|print-color-adjust|container|@container|-webkit-tap|:-(webkit|moz)-|the event (touch|beforeunload)|\.(changedT|t)ouches)/;
const STATEMENT_END = /[;}]\s*$/;

function isExcused(lines, line) {
  const before = lines.slice(0, line - 1);
  const start = before.findLastIndex((one) => STATEMENT_END.test(one));
  return lines.slice(start + 1, line).some((one) => one.includes(EXCUSE));
}

function* templateFeatures(text) {
  for (const [index, line] of text.split("\n").entries()) {
    for (const [, tag] of line.matchAll(/<([a-z]+)/g)) yield { line: index + 1, name: `<${tag}>`, feature: data.html.elements[tag] };
    for (const [, name] of line.matchAll(/<[a-z][^<>]* (inert|popover)\b/g)) yield { line: index + 1, name, feature: data.html.global_attributes[name] };
  }
}

// The one script that older browsers still must be able to run.
const FOR_ANY_BROWSER = "old-browser.js";
const read = (path) => readFileSync(path, "utf8");
const paths = process.argv.slice(2).flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
const ownMembers = [];
const READERS = { ".js": (text) => scriptFeatures(text, ownMembers), ".css": styleFeatures, ".html": templateFeatures };

function report(path, line, text) {
  console.log(`${path}:${line}: ${text}`);
  process.exitCode = 1;
}

function withText(path, use) {
  try {
    use(read(path));
  } catch (error) {
    if (error.name !== "SyntaxError") throw error;
    report(path, error.loc?.line ?? error.line, `syntax that is wrong or too new: ${error.message}`);
  }
}

for (const path of paths.filter((one) => extname(one) === ".js")) withText(path, (text) => ownMembers.push(...ownNames(text)));
for (const path of paths.filter((one) => one.endsWith(FOR_ANY_BROWSER))) withText(path, (text) => parse(text, { ecmaVersion: 5 }));
for (const path of paths.filter((one) => extname(one) in READERS)) {
  withText(path, (text) => {
    const lines = text.split("\n");
    for (const { line, name, feature, prefixes } of READERS[extname(path)](text)) {
      const browsers = lacking(feature, prefixes);
      if (!browsers.length || POLISH.test(name) || isExcused(lines, line)) continue;
      report(path, line, `${name} is missing in ${browsers.join(", ")}`);
    }
  });
}
