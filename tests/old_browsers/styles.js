// Finds CSS that is too new. It is guarded inside @supports, or by an older value just before it.
import { generate, parse, walk } from "css-tree";
import { data, finding } from "./floor.js";

const PREFIXES = ["-webkit-", "-moz-"];
const UNITS = [
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^cq/, "container_query_length_units"],
];

function functionPath(name) {
  const type = Object.keys(data.css.types).find((type) => data.css.types[type][name]);
  return data.css.types[name] ? `css.types.${name}` : `css.types.${type}.${name}`;
}

// The features that one node of the syntax tree uses.
function features(node, { atrule, declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.${atrule.name}.${node.name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return declaration ? [`css.properties.${declaration.property}.${node.name}`] : [];
    case "Function":
      return [functionPath(node.name)];
    case "Dimension":
      return [`css.types.length.${UNITS.find(([start]) => start.test(node.unit))?.[1] ?? node.unit}`];
    default:
      return [];
  }
}

const isGuard = (node) => node.type === "Atrule" && node.name === "supports" && !/^not/.test(generate(node.prelude));

// A browser skips a value that it does not know, but keeps a variable, and a value with one, until too late.
function hasFallback(declaration, siblings) {
  const before = siblings[siblings.indexOf(declaration) - 1];
  return before?.property === declaration.property && !generate(declaration).match(/^--|var\(/);
}

export function checkStyles(text) {
  const found = [];
  const onParseError = (error) => found.push({ line: error.line, feature: error.message, browsers: [] });
  walk(parse(text, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    if (isGuard(node) || node.type === "SupportsDeclaration") return walk.skip;
    const siblings = this.block?.children.toArray() ?? [];
    if (this.declaration && hasFallback(this.declaration, siblings)) return walk.skip;
    const property = (this.declaration ?? node).property;
    const prefixes = PREFIXES.filter((prefix) => siblings.some((one) => one.property === prefix + property));
    for (const path of features(node, this)) found.push(...finding(node.loc.start.line, path, prefixes));
    if (node.type === "SelectorList" && losesOthers(node)) {
      found.push({ line: node.loc.start.line, feature: ":focus-visible in a list", browsers: ["safari_ios"] });
    }
  });
  return found;
}

// A rule for :focus-visible alone may be lost, but it takes the rest of its selector list with it.
function losesOthers(list) {
  const focused = list.children.toArray().map((selector) => generate(selector).includes(":focus-visible"));
  return focused.includes(true) && focused.includes(false);
}
