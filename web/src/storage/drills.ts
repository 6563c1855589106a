// The progress of drills, for each set of rules. It is written only over the progress that it went
// on from, so two tabs cannot lose or double an answer.

import type { Settings, StoredDrill } from "./database";
import { askToPersist } from "./persistence";
import { tryStorage } from "./trouble";

/** Null if there is none, and undefined if storage cannot say. */
export function loadDrill(key: string): Promise<StoredDrill | null | undefined> {
  return tryStorage(
    async (stores) =>
      ((await stores.get("settings", "drills")) as Settings["drills"])?.[key] ?? null,
  );
}

/** Stores `drill` over the progress `before`. False if that has changed, undefined if storage fails. */
export async function storeDrill(key: string, drill: StoredDrill | undefined, before?: string) {
  const isStored = await tryStorage(async (stores) => {
    const { store, done } = stores.transaction("settings", "readwrite");
    const write = async () => {
      const { [key]: found, ...others } = ((await store.get("drills")) as Settings["drills"]) ?? {};
      if (found?.progress !== before) return false;
      await store.put(drill ? { ...others, [key]: drill } : others, "drills");
      return true;
    };
    return (await Promise.all([write(), done]))[0];
  });
  if (isStored) askToPersist();
  return isStored;
}
