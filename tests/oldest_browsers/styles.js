// The features that a style sheet uses, apart from those that it gives a fallback for.

import { generate, parse, walk } from "css-tree";
import { byName, data, featuresBelow } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const FUNCTIONS = byName(featuresBelow(types));
const UNIT_FAMILIES = [
  [/^dv/, types.length.viewport_percentage_units_dynamic],
  [/^sv/, types.length.viewport_percentage_units_small],
  [/^lv/, types.length.viewport_percentage_units_large],
  [/^cq/, types.length.container_query_length_units],
];
const unit = (name) => UNIT_FAMILIES.find(([start]) => start.test(name))?.[1] ?? types.length[name];

// browser-compat-data has no entry for this one: https://bugs.webkit.org/show_bug.cgi?id=240961
const POSITIONED_ROWS = { __compat: { support: { ...properties.position.__compat.support, safari: [], safari_ios: [] } } };
const ROW = /(^|[ >+~,])(tr|thead|tbody|tfoot)([.:[][^ >+~,]*)?(,|$)/;

/** What a rule says of its own layout. Alignment is newer in blocks than in flex boxes, and there than in grids. */
function layoutOf(declarations) {
  const text = declarations.map((one) => generate(one)).join(";");
  if (/display:(inline-)?grid|grid-template/.test(text)) return "grid";
  return /display:(inline-)?flex|flex-(flow|wrap|direction)/.test(text) ? "flex" : "block";
}

function* valueUses(node, property, layout) {
  if (node.type === "Function") yield [`${node.name}()`, FUNCTIONS.get(node.name)];
  if (node.type === "Dimension") yield [`the unit ${node.unit}`, unit(node.unit)];
  if (node.type === "Identifier") {
    const known = properties[property];
    const isEdge = ["start", "end"].includes(node.name) && /^(align|justify|place)-/.test(property);
    if (isEdge && layout === "grid") return;
    if (isEdge) yield [`${property}: ${node.name} outside a grid`, properties["align-items"].flex_context.start_end];
    yield [`${property}: ${node.name}`, known?.[`${layout}_context`]?.[node.name] ?? known?.[node.name]];
  }
  if (node.value === "/" && property === "content") yield ["content with a text after /", properties.content.alt_text];
}

function* uses(node, { rule, block, declaration, atrule }) {
  const neighbours = block?.children.toArray() ?? [];
  if (node.type === "Atrule") yield [`@${node.name}`, atRules[node.name]];
  if (node.type === "FeatureRange" && atrule.name === "media") yield ["a range in a query", atRules.media.range_syntax];
  if (node.type === "Feature" && atrule.name === "media") yield [`@media (${node.name})`, atRules.media[node.name]];
  if (node.type === "Rule" && rule) yield ["nesting", selectors.nesting];
  if (node.type.startsWith("Pseudo")) yield [`:${node.name}`, selectors[node.name]];
  if (node.type === "Nth" && node.selector) yield [":nth-child(… of …)", selectors["nth-child"].of_syntax];
  const prefixes = ["-webkit-", "-moz-"].filter((prefix) =>
    neighbours.some((one) => one.property === prefix + (declaration ?? node).property),
  );
  if (node.type === "Declaration") yield [node.property, properties[node.property], prefixes];
  if (node.property === "align-content" && layoutOf(neighbours) === "block") {
    yield ["align-content without display: flex or grid", properties["align-content"].block_context];
  }
  if (node.property === "position" && generate(node.value) === "relative" && ROW.test(generate(rule.prelude))) {
    yield ["position: relative on a table's row", POSITIONED_ROWS];
  }
  if (!declaration) return;
  const hasFallback = neighbours.find((one) => one.property === declaration.property) !== declaration;
  if (!hasFallback && !prefixes.length) yield* valueUses(node, declaration.property, layoutOf(neighbours));
}

export function styleFeatures(text) {
  const found = [];
  const onParseError = (error) => {
    throw error;
  };
  walk(parse(text, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    // Whoever asks for support has thought of the browsers without it.
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    for (const [name, feature, prefixes] of uses(node, this)) {
      found.push({ line: node.loc.start.line, name, feature, prefixes });
    }
  });
  return found;
}
