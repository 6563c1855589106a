// Writes setaside-VERSION.tgz: src/package around the engine that prepare.js has built.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageLicenses } from "./licenses.js";
import { run, web, workspace } from "./shell.js";

const [FOLDER, ENGINE] = ["target/package", "engine/generated/engine"];

/** @type {(path: string, text: string) => void} */
const write = (path, text) => writeFileSync(join(web, FOLDER, path), text);

rmSync(join(web, FOLDER), { recursive: true, force: true });
run("npx", ["tsc", "-p", "src/package", "--outDir", FOLDER]);

const generated = join(web, "src", ENGINE);
const base64 = readFileSync(`${generated}_bg.wasm`, "base64");
write("package/bytes.js", `export const base64 = "${base64}";\n`);
mkdirSync(join(web, FOLDER, ENGINE, ".."), { recursive: true });
copyFileSync(`${generated}.js`, join(web, FOLDER, `${ENGINE}.js`));

// Only the types of data are shipped: the others would need the DOM's, which Node's users lack.
const isData = /^export (interface|type) (?!\w*Init(Input|Output))/m;
const declarations = readFileSync(`${generated}.d.ts`, "utf8").split(/\n\n(?=\S)/);
write(`${ENGINE}.d.ts`, `${declarations.filter((one) => isData.test(one)).join("\n\n")}\n`);

write("licenses.txt", `${packageLicenses()}\n`);
// The pages that it links to are not shipped.
const manual = readFileSync(join(web, "../docs/javascript.md"), "utf8");
write("README.md", manual.replace(/\[([^\]]+)\]\(([\w-]+\.md).*?\)/g, "$1 (docs/$2)"));
const manifest = {
  name: "setaside",
  ...workspace(),
  description:
    "Exact advice, legal moves and opponents for the dice games Farkle, Par, Thirty, Midnight and Threes",
  type: "module",
  exports: "./package/index.js",
  types: "./package/index.d.ts",
  sideEffects: false,
  engines: { node: ">=20" },
};
write("package.json", `${JSON.stringify(manifest, null, 2)}\n`);
run("npm", ["pack", `./${FOLDER}`, "--loglevel=warn"]);
