// Kingdom Come: the player's bag, the table that they sit at, and the best six for it.

import { computed, signal } from "@preact/signals";
import { proxy } from "comlink";
import { sentence } from "../base/notices";
import { ask } from "../engine/ask";
import type { Catalogue, SelectionView, TavernSetup, TavernView } from "../engine/generated/engine";
import type { SolverApi } from "../engine/solver.worker";
import { cancelSolve, startSolver } from "../engine/solving";
import type { RunningWorker } from "../engine/worker";
import { remember, settings } from "../storage/settings";
import { playUnder, rules } from "./rules";

const FIRST_SETUP: TavernSetup = {
  table: "Beggars",
  dice: "",
  badge: "",
  their_dice: "",
  their_badge: "",
};

export const catalogue = signal<Catalogue>();
export const view = signal<TavernView>();
export const bag = computed(() => settings.value.bag ?? { dice: {}, badges: [] });
export const setup = computed(() => settings.value.sitting ?? FIRST_SETUP);
export const ownSix = computed(() => settings.value.ownSix);

export const selection = signal<SelectionView>();
export const percentChosen = signal<number>();
export const refusal = signal<string>();

let chooser: RunningWorker<SolverApi> | undefined;

export async function loadCatalogue(): Promise<void> {
  catalogue.value ??= await ask((engine) => engine.catalogue());
  view.value = await ask((engine) => engine.tavernView(setup.value));
}

export function stopChoosing(): void {
  chooser?.stop();
  chooser = percentChosen.value = undefined;
}

function forgetChoice(): void {
  stopChoosing();
  selection.value = refusal.value = undefined;
}

const rulesName = () => `${setup.value.table} table`;

/** While this table's rules are in use, they follow the change. */
export async function change(changes: Partial<TavernSetup>): Promise<void> {
  if ("dice" in changes || "badge" in changes) await remember("ownSix", undefined);
  else forgetChoice();
  const isInUse = rules.value?.name === rulesName();
  const next = await ask((engine) => engine.tavernView({ ...setup.value, ...changes }));
  view.value = next;
  await remember("sitting", next.setup);
  if (isInUse) await takeTable();
}

type Six = Pick<TavernSetup, "dice" | "badge">;

/** Takes up a set that was found, and keeps the player's own for an undo. */
export async function takeSix({ dice, badge }: Six): Promise<void> {
  const own = ownSix.value ?? { dice: setup.value.dice, badge: setup.value.badge };
  await change({ dice, badge });
  await remember("ownSix", own);
}

export async function undoChoice(): Promise<void> {
  forgetChoice();
  if (ownSix.value) await change(ownSix.value);
}

export function addToBag(name: string, more: number): Promise<void> {
  forgetChoice();
  const count = Math.min(view.value?.dice.length ?? 0, (bag.value.dice[name] ?? 0) + more);
  const dice = Object.entries({ ...bag.value.dice, [name]: count }).filter(
    ([, count]) => count > 0,
  );
  return remember("bag", { ...bag.value, dice: Object.fromEntries(dice) });
}

export function ownBadge(name: string, isOwned: boolean): Promise<void> {
  forgetChoice();
  const others = bag.value.badges.filter((other) => other !== name);
  return remember("bag", { ...bag.value, badges: isOwned ? [...others, name] : others });
}

/** Finds the best six in the background, and takes them up. */
export async function choose(): Promise<void> {
  forgetChoice();
  cancelSolve();
  const mine = startSolver();
  [chooser, percentChosen.value] = [mine, 0];
  const onPercent = proxy((percent: number) => {
    if (chooser === mine) percentChosen.value = percent;
  });
  const dice = Object.entries(bag.value.dice).map(([name, count]) => `${count}x${name}`);
  try {
    const found = await mine.call((solver) =>
      solver.choose(setup.value, dice.join(), bag.value.badges, onPercent),
    );
    selection.value = found;
    const [best] = found.sets;
    if (best) await takeSix(best);
  } catch (cause) {
    if (chooser === mine) refusal.value = sentence(cause);
  }
  if (chooser === mine) stopChoosing();
}

/** Makes this table's rules the ones in use. */
export async function takeTable(): Promise<void> {
  await playUnder(await ask((engine) => engine.tavernRules(setup.value)), rulesName());
}
