// The worker that answers. It never solves a table, so it is always free.

import { expose } from "comlink";
import { dropTable, loadTable, storeTable } from "../storage/tables";
import init, {
  type AdviceRequest,
  catalogue,
  changeRule,
  drillKey,
  Engine,
  type History,
  joinDrills,
  levels,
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
let history: Promise<History> | undefined;

/** What reviews have found is stored among the tables, since it too can be worked out again. */
const MEMO = "reviews";

async function openHistory(): Promise<History> {
  const stored = await loadTable(MEMO).catch(() => undefined);
  const opened = engine.history();
  if (stored instanceof Uint8Array) opened.remember(new TextDecoder().decode(stored));
  return opened;
}

function pastGames(): Promise<History> {
  history ??= openHistory();
  return history;
}

const api = {
  async start(module: WebAssembly.Module, lock: string) {
    await init({ module_or_path: module });
    engine = new Engine();
    return holdLivenessLock(lock);
  },
  catalogue,
  tavernRules,
  tavernView,
  changeRule,
  levels,
  drillKey,
  joinDrills,
  lookUp,
  newGame,
  presets,
  readRecord,
  readRules,
  advise: (rules: string, state: string, request?: AdviceRequest) =>
    engine.advise(rules, state, request),
  card: (rules: string, name: string, isSimple: boolean, withChance: boolean) =>
    engine.card(rules, name, isSimple, withChance),
  drill: (...step: Parameters<Engine["drill"]>) => engine.drill(...step),
  foresee: (rules: string) => engine.foresee(rules),
  play: (record: string, request?: Request) => engine.play(record, request),
  whyAdvised: (rules: string, state: string) => engine.whyAdvised(rules, state),
  whyPlayed: (record: string, isOnShow: boolean) => engine.whyPlayed(record, isOnShow),
  review: (record: string) => engine.review(record),
  sumUp: async (record: string) => (await pastGames()).sumUp(record),

  async progress(records: string[]) {
    const games = await pastGames();
    const [view, news] = [games.progress(records), games.news()];
    if (news) await storeTable(MEMO, new TextEncoder().encode(news)).catch(() => {});
    return view;
  },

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
