// Finds JavaScript that is too new. A name is guarded if the same file tests for it.
// Types are not known, so a member of an unknown object counts only when the floor has it on no object at all.
import { parse } from "acorn";
import { ancestor, full } from "acorn-walk";
import { data, finding, lacking } from "./floor.js";

const EDITION = 2021; // the last ECMAScript whose syntax the floor has in full
const GLOBALS = { navigator: "Navigator", document: "Document", window: "Window", crypto: "Crypto" };

// From a member's name to every feature that has it: "at" to "javascript.builtins.Array.at" and the like.
const members = new Map();
for (const [root, owners] of [["api", data.api], ["javascript.builtins", data.javascript.builtins]]) {
  for (const [owner, all] of Object.entries(owners)) {
    for (const member of Object.keys(all)) {
      const name = member.replace(/_static$/, "");
      members.set(name, [...(members.get(name) ?? []), `${root}.${owner}.${member}`]);
    }
  }
}

const globalPaths = (name) => [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];

function memberPaths(name, object) {
  const all = members.get(name) ?? [];
  if (object === "window") return globalPaths(name);
  const own = all.filter((path) => path.split(".").at(-2) === (GLOBALS[object] ?? object));
  return own.length ? own : all.every((path) => lacking(path).length) ? all.slice(0, 1) : [];
}

function isTested(node, parent) {
  return (
    parent.test === node ||
    (parent.left === node && ["LogicalExpression", "AssignmentExpression"].includes(parent.type)) ||
    (parent.type === "LogicalExpression" && parent.operator === "&&") ||
    ["!", "typeof"].includes(parent.operator) ||
    parent.optional
  );
}

// Names that the file tests for or defines itself.
function safeNames(tree) {
  const names = new Set();
  const note = (node, parents) => isTested(node, parents.at(-2)) && names.add((node.property ?? node).name);
  ancestor(tree, { Identifier: note, MemberExpression: note });
  full(tree, (node) => {
    if (node.operator === "in") names.add(node.left.value);
    for (const defined of [node.id, node.local, node.key, ...(node.params ?? [])]) names.add(defined?.name);
    if (node.type === "ObjectPattern") for (const { value } of node.properties) names.add(value?.name);
  });
  return names;
}

function features(node, safe, animates) {
  if (node.type === "Identifier") return safe.has(node.name) ? [] : globalPaths(node.name);
  if (node.type === "MemberExpression" && !node.computed && node.object.property?.name !== "dataset") {
    const [name, object] = [node.property.name, node.object.name];
    const isTestedGlobal = safe.has(object) && globalPaths(object).some((path) => lacking(path).length);
    return safe.has(name) || isTestedGlobal ? [] : memberPaths(name, object);
  }
  // A key of a keyframe, where `offset` is not the CSS property.
  if (node.type === "Property" && animates && node.key.name !== "offset") return [`css.properties.${node.key.name}`];
  if (node.regex?.pattern.match(/\(\?<[=!]/)) return ["javascript.regular_expressions.lookbehind_assertion"];
  if (node.callee?.property?.name === "addEventListener" || node.callee?.name === "addEventListener") {
    return memberPaths(`${node.arguments[0].value}_event`);
  }
  // A selector in a string.
  const text = node.type === "TemplateElement" ? node.value.raw : node.type === "Literal" ? node.raw : "";
  return [...text.matchAll(/:([a-z-]+)\(/g)].map(([, name]) => `css.selectors.${name}`);
}

export function checkScript(text) {
  let tree;
  try {
    tree = parse(text, { ecmaVersion: EDITION, sourceType: "module", locations: true });
  } catch (error) {
    return [{ line: error.loc.line, feature: `syntax after ECMAScript ${EDITION}`, browsers: [] }];
  }
  const [found, safe, animates] = [[], safeNames(tree), text.includes(".animate(")];
  full(tree, (node) => {
    for (const path of features(node, safe, animates)) found.push(...finding(node.loc.start.line, path));
  });
  return found;
}
