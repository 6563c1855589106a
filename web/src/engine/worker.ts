// A worker whose calls fail, and do not hang, once it has crashed. Workers are bundled inline, since
// a new version takes the files of this one off the host and out of the cache.

import { type Remote, wrap } from "comlink";
import { onLockReleased } from "./liveness";
import { engineModule } from "./module";

export class Crash extends Error {}

interface Startable {
  start(module: WebAssembly.Module, lock: string): Promise<boolean>;
}

export interface RunningWorker<Api> {
  call<T>(work: (api: Remote<Api>) => Promise<T>): Promise<T>;
  stop(): void;
}

export function startWorker<Api extends Startable>(worker: Worker): RunningWorker<Api> {
  const api = wrap<Api>(worker);
  const waiting = new Set<(crash: Crash) => void>();
  let crash: Crash | undefined;
  const stop = () => {
    worker.terminate();
    crash ??= new Crash("The engine has stopped.");
    for (const fail of waiting) fail(crash);
  };
  worker.addEventListener("error", stop);

  const lock = `setaside-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  const started = engineModule
    .then((module) => (api as unknown as Startable).start(module, lock))
    .then((isLocked) => isLocked && onLockReleased(lock, stop), stop);

  const call = <T>(work: (api: Remote<Api>) => Promise<T>) =>
    new Promise<T>((resolve, reject) => {
      if (crash) return reject(crash);
      waiting.add(reject);
      // A refusal is a plain Error. After any other, the engine's memory cannot be trusted.
      started
        .then(() => work(api))
        .then(resolve, (cause: Error) => (cause.name === "Error" ? reject(cause) : stop()))
        .finally(() => waiting.delete(reject));
    });
  return { call, stop };
}
