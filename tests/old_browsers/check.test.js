// The check must find what once broke the site in older browsers, and pass the same behind a guard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkMarkup } from "./markup.js";
import { checkScript } from "./scripts.js";
import { checkStyles } from "./styles.js";

function examples(check, { tooNew, fine }) {
  for (const text of tooNew) test(`finds ${text}`, () => assert.notDeepEqual(check(text), []));
  for (const text of fine) test(`passes ${text}`, () => assert.deepEqual(check(text), []));
}

examples(checkStyles, {
  tooNew: [
    "a { --rows: round(up, 3 / 2, 1) }",
    "a { color: light-dark(red, blue) }",
    "a { color: color-mix(in srgb, red, blue) }",
    "a:has(b) { color: red }",
    "a:nth-child(2 of b) { color: red }",
    "a, b:focus-visible { color: red }",
    "a { & b { color: red } }",
    "a { width: 5cqw }",
    "a { height: 100svh }",
    "a { height: 100vh; height: calc(100svh - var(--top)) }",
    "a { translate: 1px }",
    "a { mask-image: none }",
    "a { grid-template-columns: subgrid }",
    "@container (min-width: 1px) { a { color: red } }",
    "@media (width < 30rem) { a { color: red } }",
    "@media (scripting: enabled) { a { color: red } }",
    "@supports not (color: red) { a { height: 100svh } }",
  ],
  fine: [
    "a { height: 100vh; height: 100svh }",
    "a { -webkit-mask-image: none; mask-image: none }",
    "@supports selector(:has(b)) { a:has(b) { color: red } }",
    "@media (min-width: 30em) { a:is(b, c) { aspect-ratio: 1; width: min(1px, 2vw) } }",
  ],
});

examples(checkScript, {
  tooNew: [
    "cards.toSorted()",
    "cards.at(-1)",
    "Object.groupBy(cards, suit)",
    "structuredClone(cards)",
    "dialog.showModal()",
    "crypto.randomUUID()",
    "navigator.locks.request('deal', deal)",
    "board.querySelector('a:has(b)')",
    "card.animate({ translate: '1px' })",
    "addEventListener('scrollend', save)",
    "/(?<=a)b/.test(text)",
    "class Deck { static {} }",
  ],
  fine: [
    "cards.slice().sort()",
    "if (navigator.locks) navigator.locks.request('deal', deal)",
    "if (window.scheduler) scheduler.postTask(work)",
    "dialog.showModal?.()",
  ],
});

examples(checkMarkup, {
  tooNew: ["<div popover></div>", "<search></search>", '<details {% if a > b %}name="a"{% endif %}>'],
  fine: ['<details class="{{ popover }}" open><summary></summary></details>'],
});
