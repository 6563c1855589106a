// The worker that solves one table, or chooses the best dice. To cancel that, the page ends the worker.

import { expose, transfer } from "comlink";
import init, { choose, solve, type TavernSetup, type Wanted } from "./generated/engine";
import { holdLivenessLock } from "./liveness";

type OnPercent = (percent: number) => void;

function reportTo(onPercent: OnPercent) {
  let reported = 0;
  return (done: number) => {
    const percent = Math.floor(100 * done);
    if (percent > reported) onPercent(percent);
    reported = Math.max(reported, percent);
  };
}

const api = {
  async start(module: WebAssembly.Module, lock: string) {
    await init({ module_or_path: module });
    return holdLivenessLock(lock);
  },

  solve(wanted: Wanted, onPercent: OnPercent): Uint8Array {
    const bytes = solve(wanted, reportTo(onPercent));
    return transfer(bytes, [bytes.buffer]);
  },

  choose(setup: TavernSetup, bag: string, badges: string[], onPercent: OnPercent) {
    return choose(setup, bag, badges, reportTo(onPercent));
  },
};

export type SolverApi = typeof api;

expose(api);
