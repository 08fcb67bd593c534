// The features that a script uses. There are no types to go by, so a member is known by its name alone.

import { parse } from "acorn";
import { byName, data } from "./support.js";

const { api, javascript } = data;
const GLOBALS = { ...api, ...api.Window, ...javascript.builtins };
// Names that only an experiment of one browser has, such as `tokens`, are far more likely to be our own.
const isEstablished = ({ __compat: about }) =>
  about && (about.status?.deprecated || ["safari", "chrome", "firefox"].filter((one) => [about.support[one]].flat()[0].version_added).length > 1);
const MEMBERS = byName(
  [...Object.values(api), ...Object.values(javascript.builtins)]
    .flatMap(Object.entries)
    .filter(([, feature]) => isEstablished(feature)),
);
// The newest edition that all three read, but for the syntax that `uses` names.
const EDITION = 2022;

function* nodes(node) {
  if (node.type) yield node;
  for (const child of Object.values(node).flat()) {
    if (typeof child?.type === "string") yield* nodes(child);
  }
}

const treeOf = (text) => parse(text, { ecmaVersion: EDITION, sourceType: "module", locations: true });

/** The names that a script gives to properties, methods and variables of its own. */
export function ownNames(text) {
  return [...nodes(treeOf(text))].flatMap((node) => {
    if (node.type === "ObjectExpression") return node.properties.map((one) => one.key?.name);
    if (node.type === "AssignmentExpression" && node.left.object?.type === "ThisExpression") return node.left.property.name;
    return ["MethodDefinition", "PropertyDefinition"].includes(node.type) ? node.key.name : [];
  });
}

function* uses(node, own) {
  if (node.type === "MemberExpression" && !node.computed && node.property.type === "Identifier") {
    const [owner, name] = [node.object.name, node.property.name];
    const known = api[owner]?.[`${name}_static`] ?? javascript.builtins[owner]?.[name] ?? (owner === "navigator" && api.Navigator[name]);
    if (known) yield [`${owner}.${name}`, known];
    else if (!own.has(name) && node.object.property?.name !== "dataset") yield [`.${name}`, MEMBERS.get(name)];
  }
  const called = node.callee?.name;
  if (called && !own.has(called)) yield [called, GLOBALS[called]];
  if (called === "FormData" && node.arguments.length > 1) yield ["FormData's submitter", api.FormData.FormData.submitter];
  if (node.callee?.property?.name === "addEventListener" || called === "addEventListener") {
    yield [`the event ${node.arguments[0].value}`, MEMBERS.get(`${node.arguments[0].value}_event`)];
  }
  if (node.type === "StaticBlock") yield ["static {}", javascript.classes.static.initialization_blocks];
  if (/\(\?<[=!]/.test(node.regex?.pattern)) yield ["lookbehind", javascript.regular_expressions.lookbehind_assertion];
  // Selectors are the one kind of style that scripts pass as text.
  if (/:has\(/.test(node.type === "TemplateElement" ? node.value.raw : node.raw)) yield [":has()", data.css.selectors.has];
}

export function* scriptFeatures(text, ownMembers) {
  const all = [...nodes(treeOf(text))];
  const declared = all.map((node) => (node.id ?? node.local)?.name);
  const own = new Set([...ownMembers, ...declared]);
  for (const node of all) {
    for (const [name, feature] of uses(node, own)) yield { line: node.loc.start.line, name, feature };
  }
}
