// The engine's WebAssembly, compiled once for all workers.

import { signal } from "@preact/signals";
import { simd } from "wasm-feature-detect";
import address from "./generated/page.wasm?url";

const NO_SIMD =
  "This browser lacks WebAssembly SIMD, which Setaside needs for its sums. Please use " +
  "Safari 16.4, Chrome 111, Firefox 121 or a later one.";

/** Why there is no engine, if there is none. */
export const fault = signal<string>();

async function compile(): Promise<WebAssembly.Module> {
  if (!globalThis.WebAssembly || !(await simd())) throw new Error(NO_SIMD);
  try {
    return await WebAssembly.compile(await (await fetch(address)).arrayBuffer());
  } catch {
    throw new Error("Part of the page did not load. Go online, and try again.");
  }
}

/** Never settles if there is a fault, since nothing that waits for it can then be done. */
export const engineModule = compile().catch((cause: Error) => {
  fault.value = cause.message;
  return new Promise<never>(() => {});
});
