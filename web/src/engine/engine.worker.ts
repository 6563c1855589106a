// The worker that answers. It never solves a table, so it is always free.

import { expose } from "comlink";
import { dropTable, loadTable, storeTable } from "../storage/tables";
import init, {
  type AdviceRequest,
  card,
  catalogue,
  changeRule,
  Engine,
  type History,
  lookUp,
  newGame,
  presets,
  type Request,
  readRecord,
  readRules,
  tavernRules,
  tavernView,
} from "./generated/engine";
import { holdLivenessLock } from "./liveness";

let engine: Engine;
let history: History;

const api = {
  async start(module: WebAssembly.Module, lock: string) {
    await init({ module_or_path: module });
    engine = new Engine();
    history = engine.history();
    return holdLivenessLock(lock);
  },
  card,
  catalogue,
  tavernRules,
  tavernView,
  changeRule,
  lookUp,
  newGame,
  presets,
  readRecord,
  readRules,
  advise: (rules: string, state: string, request?: AdviceRequest) =>
    engine.advise(rules, state, request),
  foresee: (rules: string) => engine.foresee(rules),
  play: (record: string, request?: Request) => engine.play(record, request),
  review: (record: string) => engine.review(record),
  sumUp: (record: string) => history.sumUp(record),
  progress: (records: string[]) => history.progress(records),

  /** Puts a stored table in the table cache. */
  async recall(key: string): Promise<"found" | "missing" | "damaged"> {
    const bytes = await loadTable(key).catch(() => undefined);
    if (bytes === undefined) return "missing";
    try {
      engine.addTable(key, bytes);
      return "found";
    } catch {
      await dropTable(key).catch(() => {});
      return "damaged";
    }
  },

  /** Puts a table that has just been solved in the table cache, and says whether it is stored too. */
  async keep(key: string, bytes: Uint8Array): Promise<boolean> {
    engine.addTable(key, bytes);
    return storeTable(key, bytes).then(
      () => true,
      () => false,
    );
  },
};

export type EngineApi = typeof api;

expose(api);
