// Getting the tables that advice is waiting for, one at a time, in the background.

import { signal } from "@preact/signals";
import { proxy, transfer } from "comlink";
import { notify, sentence } from "../base/notices";
import { whenUntouched } from "../base/taps";
import { ask } from "./ask";
import type { Wanted } from "./generated/engine";
import type { SolverApi } from "./solver.worker";
import SolverWorker from "./solver.worker?worker&inline";
import { Crash, type RunningWorker, startWorker } from "./worker";

/** How much of the running solve is done. */
export const percentSolved = signal<number>();

/** Whether the running solve only serves until a better table has followed it. */
export const isInterim = signal(false);

/** Rises whenever it is worth asking for advice again. */
export const tablesGained = signal(0);

interface Job {
  key: string;
  solver?: RunningWorker<SolverApi>;
}

let job: Job | undefined;
const failed = new Set<string>();

/** Gets the first of `tables`, in place of any other solve. */
export function want(tables: Wanted[]): void {
  const table = tables.find(({ key }) => !failed.has(key));
  if (!table || table.key === job?.key) return;
  cancelSolve();
  const mine: Job = { key: table.key };
  job = mine;
  fetchTable(mine, table, tables)
    .catch((cause) => job === mine && giveUp(table, cause))
    .then(() => {
      if (job !== mine) return;
      cancelSolve();
      whenUntouched(() => {
        tablesGained.value += 1;
      });
    });
}

/** Gets the tables that two players would need, unless there is other work. */
export async function prepareFor(rules: string): Promise<void> {
  const tables = job ? [] : await ask((engine) => engine.foresee(rules));
  if (!job) want(tables);
}

export function startSolver(): RunningWorker<SolverApi> {
  return startWorker(new SolverWorker({ name: "solver" }));
}

export function cancelSolve(): void {
  job?.solver?.stop();
  job = undefined;
  percentSolved.value = undefined;
}

/** Opens the best of `tables` that is stored, and says whether there was one. */
export async function recall(tables: Wanted[]): Promise<boolean> {
  // The last is the best: with that stored, the quicker ones are not needed.
  for (const { key } of tables.toReversed()) {
    const outcome = await ask((engine) => engine.recall(key));
    if (outcome === "found") return true;
    if (outcome === "damaged")
      notify("A stored table was damaged, so these rules are being solved again.");
  }
  return false;
}

async function fetchTable(mine: Job, table: Wanted, all: Wanted[]): Promise<void> {
  if ((await recall(all)) || job !== mine) return;
  percentSolved.value = 0;
  isInterim.value = table !== all.at(-1);
  mine.solver = startSolver();
  const onPercent = proxy((percent: number) => {
    if (job === mine) percentSolved.value = percent;
  });
  const bytes = await mine.solver.call((solver) => solver.solve(table, onPercent));
  if (!(await ask((engine) => engine.keep(table.key, transfer(bytes, [bytes.buffer])))))
    warnOfNoRoom();
}

let hasWarned = false;

function warnOfNoRoom(): void {
  if (!hasWarned)
    notify("The solved rules could not be stored, so they will be solved again next time.");
  hasWarned = true;
}

function giveUp({ key }: Wanted, cause: unknown): void {
  failed.add(key);
  const why = cause instanceof Crash ? "The device may be short of memory." : sentence(cause);
  notify(`Solving these rules stopped, so the advice stays provisional. ${why}`, {
    label: "Try again",
    act: () => {
      failed.clear();
      tablesGained.value += 1;
    },
  });
}
