// The notices of the libraries that the built page and the package contain.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, output, TARGET, web } from "./shell.js";

/** Build tools' packages that end up in the service worker. */
const WORKBOX = ["core", "precaching", "routing", "strategies"].map(
  (part) => `node_modules/workbox-${part}`,
);

/** @typedef {{ name: string, version: string, license: string, folder: string }} Library */

/** @type {(...path: string[]) => any} */
const readJson = (...path) => JSON.parse(readFileSync(join(web, ...path), "utf8"));

/** @returns {Library[]} */
function packages() {
  return Object.entries(readJson("package-lock.json").packages)
    .filter(([path, { dev, optional }]) => (path && !dev && !optional) || WORKBOX.includes(path))
    .map(([path]) => ({ ...readJson(path, "package.json"), folder: join(web, path) }));
}

/** @returns {Library[]} */
function crates() {
  const tree = `tree --locked -p setaside-engine -e normal,no-proc-macro --prefix none --target ${TARGET}`;
  const linked = output("cargo", tree.split(" ")).split(/\s*\n|\s\(.*/);
  const metadata = `metadata --locked --format-version 1 --filter-platform ${TARGET}`;
  /** @type {(Library & { source: string | null, manifest_path: string })[]} */
  const all = JSON.parse(output("cargo", metadata.split(" "))).packages;
  const found = all.filter((one) => one.source && linked.includes(`${one.name} v${one.version}`));
  if (found.length === 0) fail("`cargo tree` did not list the engine's crates.");
  return found.map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

const STANDARD_LIBRARY =
  "the libraries below, and parts of Rust's standard library\n" +
  "(MIT OR Apache-2.0, copyright The Rust Project Developers)";

export const pageLicenses = () =>
  notices(
    `Setaside's page contains ${STANDARD_LIBRARY} and of Vite (MIT, copyright\n` +
      "VoidZero Inc. and Vite contributors).",
    [...packages(), ...crates()],
  );

export const packageLicenses = () =>
  notices(`This package contains ${STANDARD_LIBRARY}.`, crates());

/** @type {(heading: string, libraries: Library[]) => string} */
function notices(heading, libraries) {
  /** Many libraries share a text, which is given once. @type {Map<string, string[]>} */
  const users = new Map();
  for (const { name, version, license, folder } of libraries) {
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((file) => file.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(file.name))
      .map((file) => readFileSync(join(folder, file.name), "utf8").trim());
    for (const text of texts.length > 0 ? texts : ["The standard text of that licence applies."])
      users.set(text, [...(users.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  return [heading, ...[...users].map(([text, names]) => `${names.join("\n")}\n\n${text}`)].join(
    `\n\n${"=".repeat(80)}\n`,
  );
}
