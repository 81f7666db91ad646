// The oldest browsers that the site supports, and what MDN's data says that they lack.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = { safari_ios: 15, chrome: 95, chrome_android: 95, firefox: 100 };

// Newer features that need no guard, and what a browser without them does.
const HARMLESS = {
  "css.at-rules.media.forced-colors": "has no such mode",
  "css.at-rules.page": "prints with its own margins",
  "css.properties.accent-color": "draws ticks in its own colour",
  "css.properties.align-content.start": "knows it in a grid, though not in a flex box",
  "css.properties.align-self.end": "knows it in a grid, though not in a flex box",
  "css.properties.align-self.start": "knows it in a grid, though not in a flex box",
  "css.properties.break-after": "may print a heading at the foot of a page",
  "css.properties.contain-intrinsic-size": "draws the whole page at once",
  "css.properties.content-visibility": "draws the whole page at once",
  "css.properties.cursor": "has no pointer",
  "css.properties.font-family": "takes the next font in the list",
  "css.properties.font-size-adjust": "wraps a label that is too wide",
  "css.properties.forced-color-adjust": "paints cards in the visitor's forced colours",
  "css.properties.overscroll-behavior": "scrolls the page at the end of a dialog",
  "css.properties.print-color-adjust.exact": "has it under a prefix",
  "css.properties.resize": "keeps a field's size",
  "css.properties.scroll-behavior": "jumps",
  "css.properties.text-size-adjust": "never enlarges text by itself",
  "css.properties.text-wrap": "leaves lines uneven",
  "css.selectors.backdrop": "has no <dialog>, and gets the stand-in's backdrop",
  "css.selectors.focus-visible": "draws its own ring",
  "html.global_attributes.autofocus": "leaves the page at its top",
  "html.elements.dialog": "gets a stand-in from the dialog's script",
  "html.elements.link.rel": "ignores an icon, a manifest or a preload",
  "html.elements.meta.name": "ignores what is meant for phones",
  "html.global_attributes.autocapitalize": "has no keyboard on the screen",
};
const isHarmless = (path) => Object.keys(HARMLESS).some((start) => `${path}.`.startsWith(`${start}.`));
// Only one engine is meant to read a name with its prefix.
const isPrefixed = (path) => /\.-(webkit|moz)-/.test(path);

const since = (version) => parseFloat(String(version).replace("≤", ""));

// Which of the floor's browsers lack a feature, such as "css.properties.gap". Unknown features lack nothing.
export function lacking(path, prefixes = []) {
  const support = path.split(".").reduce((node, key) => node?.[key], data)?.__compat?.support;
  if (!support || isHarmless(path) || isPrefixed(path)) return [];
  const works = (floor) => (release) =>
    since(release.version_added) <= floor &&
    !(since(release.version_removed) <= floor) &&
    !release.flags &&
    !release.alternative_name &&
    (!release.prefix || prefixes.includes(release.prefix));
  return Object.keys(FLOOR).filter((browser) => ![support[browser] ?? []].flat().some(works(FLOOR[browser])));
}

// A finding in a list of its own, or an empty list.
export function finding(line, path, prefixes) {
  const browsers = lacking(path, prefixes);
  return browsers.length ? [{ line, feature: path, browsers }] : [];
}
