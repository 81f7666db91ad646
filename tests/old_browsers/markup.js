// Finds elements and attributes that are too new, in a template or a picture.
import { data, finding } from "./floor.js";

const TEMPLATE_SYNTAX = /\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}/gs;

export function checkMarkup(template) {
  const text = template.replace(TEMPLATE_SYNTAX, (tag) => tag.replace(/./g, " "));
  return [...text.matchAll(/<([a-zA-Z]\w*)([^>]*)>/g)].flatMap(({ 1: name, 2: attributes, index }) => {
    const language = name in data.html.elements ? "html" : "svg";
    const element = `${language}.elements.${name}`;
    const paths = [...attributes.matchAll(/([\w-]+)(?:="([^"]*)"|='[^']*')?/g)].flatMap(([, attribute, value]) => [
      `${language}.global_attributes.${attribute}`,
      `${element}.${attribute}`,
      `${element}.${attribute}.${value}`,
      `${element}.${attribute}_${value}`,
    ]);
    const line = text.slice(0, index).split("\n").length;
    return [element, ...paths].flatMap((path) => finding(line, path));
  });
}
