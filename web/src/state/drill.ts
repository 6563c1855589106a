// The drill on show. A step goes to the engine, then to storage, and only then to the screen.

import { batch, computed, signal } from "@preact/signals";
import { areAlike } from "../base/dice";
import { sentence } from "../base/notices";
import { route } from "../base/route";
import { ask } from "../engine/ask";
import type { DrillView } from "../engine/generated/engine";
import { recall, want } from "../engine/solving";
import type { StoredDrill } from "../storage/database";
import { loadDrill, storeDrill } from "../storage/drills";
import { allGames } from "../storage/games";
import { settings } from "../storage/settings";
import { rules } from "./rules";

export const view = signal<DrillView>();
/** Why the latest step changed nothing, or why there is no drill. */
export const refusal = signal<string>();
export const isUnreadable = signal(false);
export const isSaved = signal(true);
/** The places in the roll of the dice that the player has picked. */
export const picked = signal<number[]>([]);

const asked = computed(() => new URLSearchParams(route.value.query));
export const habit = computed(() => asked.value.get("habit") || undefined);
/** Whose mistakes are wanted, if not everyone's. */
export const whose = computed(
  () => (asked.value.get("name") ?? settings.value.drillsFor) || undefined,
);

/** The legal moves with the picked dice, and those that need none. */
export const moves = computed(() => {
  const { roll = [], moves = [] } = view.value ?? {};
  const faces = roll.filter((_, place) => picked.value.includes(place));
  return moves.filter(
    ({ dice, places }) =>
      !dice.length || (places ? areAlike(places, picked.value) : areAlike(dice, faces)),
  );
});

/** The progress on show, and that which storage holds. They differ if storage has refused it. */
let now: { key: string; rules: string; progress?: string; stored?: string } | undefined;

const keyOf = (text: string) => ask((engine) => engine.drillKey(text));

/** Shows what is stored, under the rules in use and from the tables that there are now. */
export async function open(): Promise<void> {
  const text = rules.value?.text ?? "";
  const key = await keyOf(text);
  const found = await loadDrill(key);
  if (now?.key !== key) now = { key, rules: text };
  if (found !== undefined && found?.progress !== now.stored)
    now.progress = now.stored = found?.progress;
  const { stored } = now;
  isUnreadable.value = false;
  try {
    if (stored !== undefined)
      await ask((engine) => engine.joinDrills(text, stored)).catch((cause) => {
        isUnreadable.value = true;
        throw cause;
      });
    // Rules that were solved before get no provisional costs.
    await recall(await ask((engine) => engine.foresee(text)));
    await advance((await allGames()).map(({ record }) => record));
  } catch (cause) {
    view.value = undefined;
    refusal.value = sentence(cause);
  }
}

async function advance(records: string[], step?: string): Promise<void> {
  const at = now;
  if (!at) return;
  const seed = Math.floor(Math.random() * 2 ** 32);
  const next = await ask((engine) =>
    engine.drill(at.rules, at.progress, seed, habit.value, whose.value, records, step),
  );
  if (next.progress !== at.stored) {
    const { rules, key, stored } = at;
    const isStored = await storeDrill(key, { rules, progress: next.progress }, stored);
    if (isStored === false) {
      await open();
      if (step)
        refusal.value = "The drill has moved on in another tab, so that tap was not counted.";
      return;
    }
    if (isStored) at.stored = next.progress;
  }
  at.progress = next.progress;
  const before = view.value;
  batch(() => {
    if (
      step === "next" ||
      `${before?.roll}${before?.prompt}` !== `${next.view.roll}${next.view.prompt}`
    )
      picked.value = [];
    [view.value, refusal.value] = [next.view, undefined];
    isSaved.value = at.progress === at.stored;
  });
  want(next.wanted);
}

/** A second tap on the same button finds nothing to do. */
export async function answer(action: string): Promise<void> {
  const move = moves.value.find((one) => one.action === action);
  if (move) await advance([], move.line);
}

export async function goOn(): Promise<void> {
  if (view.value?.verdict) await advance([], "next");
}

export function togglePick(place: number): void {
  const others = picked.value.filter((other) => other !== place);
  picked.value = picked.value.includes(place) ? others : [...others, place];
}

/** Starts afresh. Progress that cannot be read stays in storage and in backups, under another key. */
export async function setAside(): Promise<void> {
  const found = now && isUnreadable.value && (await loadDrill(now.key));
  if (now && found && (await putAside(now.key, found)))
    await storeDrill(now.key, undefined, found.progress);
  await open();
}

/** Adds the progress in a backup to that here, which is put aside if it cannot be read. */
export async function restoreDrill({ rules, progress: given }: StoredDrill): Promise<boolean> {
  if (typeof rules !== "string" || typeof given !== "string") return false;
  const key = await keyOf(rules);
  const join = (own?: string) => ask((engine) => engine.joinDrills(rules, given, own));
  const [alone, own] = [await join(), await loadDrill(key)];
  const both = await join(own?.progress).catch(() => undefined);
  if (own && both === undefined && !(await putAside(key, own))) return false;
  return (await storeDrill(key, { rules, progress: both ?? alone }, own?.progress)) === true;
}

const putAside = (key: string, found: StoredDrill) => storeDrill(`${key}-${Date.now()}`, found);
