// Fetches and builds what the page needs, where it is missing or out of date.
// With --lint it also checks the page's Rust. With --tests it gets the browser and the command line.

import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installChromium } from "./chromium.js";
import { attempt, fail, output, run, TARGET, web } from "./shell.js";

const CONDA_RUST = "1.96.0";

/** @type {(path: string) => number} */
const changed = (path) => statSync(join(web, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** The environment in which `cargo` can build WebAssembly. */
function rustForWasm() {
  if (existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET])))
    return process.env;
  const own = join(web, ".toolchain");
  if (!existsSync(join(own, "lib", "rustlib", TARGET))) {
    if (attempt("rustup", ["target", "add", TARGET])) return process.env;
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    if (
      !attempt("micromamba", ["create", "-q", "-y", "-p", own, "-c", "conda-forge", ...packages])
    ) {
      fail(`The page needs Rust's ${TARGET} target. Install rustup or micromamba, and try again.`);
    }
  }
  return { ...process.env, PATH: join(own, "bin") + delimiter + process.env.PATH };
}

function buildEngine() {
  const env = { ...rustForWasm(), CARGO_TARGET_DIR: join(web, "target") };
  run(
    "cargo",
    ["build", "--locked", "--release", "-p", "setaside-engine", "--target", TARGET],
    env,
  );
  const module = `target/${TARGET}/release/setaside_engine.wasm`;
  if (changed(module) > changed("src/engine/generated/page.wasm")) {
    run("cargo", ["run", "--locked", "--example", "bindgen", module, "src/engine/generated"], env);
  }
  return env;
}

if (changed("package-lock.json") > changed("node_modules/.package-lock.json")) {
  run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"]);
}
const env = buildEngine();
if (process.argv.includes("--lint")) {
  const denied = ["--", "-D", "warnings"];
  run("cargo", ["fmt", "--check"], env);
  run("cargo", ["clippy", "--locked", "-p", "setaside-engine", "--target", TARGET, ...denied], env);
  run("cargo", ["clippy", "--locked", "--example", "bindgen", ...denied], env);
}
if (process.argv.includes("--tests")) {
  await installChromium();
  // Built as the workspace's tests build it, so that the two share their work.
  run("cargo", [
    "test",
    "--manifest-path",
    "../Cargo.toml",
    "--workspace",
    "--test",
    "records",
    "--no-run",
  ]);
}
