// Asking the engine. It holds nothing that is not stored, so after a crash it is simply asked again.

import type { Remote } from "comlink";
import { notify } from "../base/notices";
import type { EngineApi } from "./engine.worker";
import EngineWorker from "./engine.worker?worker&inline";
import { Crash, startWorker } from "./worker";

const start = () => startWorker<EngineApi>(new EngineWorker({ name: "engine" }));

let engine = start();

export async function ask<T>(work: (api: Remote<EngineApi>) => Promise<T>): Promise<T> {
  const asked = engine;
  try {
    return await asked.call(work);
  } catch (cause) {
    if (!(cause instanceof Crash)) throw cause;
    if (engine === asked) engine = start();
    notify("The engine stopped, and has been started again. Nothing was lost.");
    return engine.call(work);
  }
}
