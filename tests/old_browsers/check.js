// node check.js FILE...: lists each unguarded feature that one of the oldest supported browsers lacks.
import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { checkMarkup } from "./markup.js";
import { checkScript } from "./scripts.js";
import { checkStyles } from "./styles.js";

const CHECKS = { ".css": checkStyles, ".js": checkScript };

const files = process.argv.slice(2);
const findings = files.flatMap((file) => {
  const check = CHECKS[extname(file)] ?? checkMarkup;
  return check(readFileSync(file, "utf8")).map((found) => ({ file, ...found }));
});
for (const { file, line, feature, browsers } of findings) console.log(`${file}:${line}: ${feature} (${browsers})`);
console.log(`${findings.length} unguarded features in ${files.length} files`);
process.exitCode = findings.length || !files.length ? 1 : 0;
