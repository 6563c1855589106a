// Running other programs from the web folder.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const TARGET = "wasm32-unknown-unknown";

export const web = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program in view of the user, and says whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 */
export function attempt(program, args, env = process.env) {
  // On Windows these two are batch files, which only a shell runs.
  const shell = process.platform === "win32" && ["npm", "npx"].includes(program);
  return spawnSync(program, args, { cwd: web, stdio: "inherit", env, shell }).status === 0;
}

/** @type {(...args: Parameters<typeof attempt>) => void} */
export function run(program, args, env) {
  if (!attempt(program, args, env)) fail(`\`${program} ${args.join(" ")}\` failed`);
}

/**
 * What a program prints, or nothing if it cannot be run.
 * @param {string} program
 * @param {string[]} args
 */
export function output(program, args) {
  const maxBuffer = 64 << 20;
  return spawnSync(program, args, { cwd: web, encoding: "utf8", maxBuffer }).stdout?.trim() ?? "";
}

/** @type {(why: string) => never} */
export function fail(why) {
  console.error(why);
  process.exit(1);
}

/** The version and the licence of the Rust crates. @returns {{ version: string, license: string }} */
export function workspace() {
  const metadata = "metadata --no-deps --format-version 1 --manifest-path ../Cargo.toml";
  const { version, license } = JSON.parse(output("cargo", metadata.split(" "))).packages[0];
  return { version, license };
}
