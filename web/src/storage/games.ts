// Stored games. A move is written only over the record that it was made on, so two tabs cannot
// lose or double one.

import { notify } from "../base/notices";
import type { StoredGame } from "./database";
import { protect } from "./persistence";
import { tryStorage } from "./trouble";

/** Games that storage has refused, each with the record that storage still holds. */
const unsaved = new Map<string, { game: StoredGame; stored: string | undefined }>();

let otherTabs: BroadcastChannel | undefined;
try {
  otherTabs = new BroadcastChannel("setaside-games");
} catch {
  // With site data blocked, tabs share no games.
}

/** Calls `listener` with the id of each game that another tab changes, until the result is called. */
export function onChangeElsewhere(listener: (id: string) => void): () => void {
  const hear = (event: MessageEvent<string>) => listener(event.data);
  otherTabs?.addEventListener("message", hear);
  return () => otherTabs?.removeEventListener("message", hear);
}

export function isSaved(id: string): boolean {
  return !unsaved.has(id);
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}

/** Null if there is no such game, and undefined if storage cannot say. */
export async function loadGame(id: string): Promise<StoredGame | null | undefined> {
  const stored = () => tryStorage(async (stores) => (await stores.get("games", id)) ?? null);
  return unsaved.get(id)?.game ?? stored();
}

/** The latest first. */
export async function allGames(): Promise<StoredGame[]> {
  const stored = (await tryStorage((stores) => stores.getAll("games"))) ?? [];
  const games = [
    ...stored.filter(({ id }) => isSaved(id)),
    ...[...unsaved.values()].map(({ game }) => game),
  ];
  return games.sort((a, b) => b.played - a.played);
}

/** Stores `game`, which was at the record `before`. False if another tab has moved it on since. */
export async function storeGame(game: StoredGame, before?: string): Promise<boolean> {
  const expected = isSaved(game.id) ? before : unsaved.get(game.id)?.stored;
  const isStored = await tryStorage(async (stores) => {
    const { store, done } = stores.transaction("games", "readwrite");
    const write = async () => {
      const found = await store.get(game.id);
      if (found && found.record !== expected) return false;
      await store.put(game);
      return true;
    };
    return (await Promise.all([write(), done]))[0];
  });
  if (isStored === false && !isSaved(game.id)) await keepCopy(game);
  if (isStored === undefined) unsaved.set(game.id, { game, stored: expected });
  else unsaved.delete(game.id);
  if (isStored) otherTabs?.postMessage(game.id);
  if (isStored) protect();
  return isStored !== false;
}

export async function storeUnsavedGames(): Promise<void> {
  for (const { game } of [...unsaved.values()]) await storeGame(game);
}

/** Moves that were never stored must not be lost to another tab's. */
async function keepCopy(game: StoredGame): Promise<void> {
  await storeGame({ ...game, id: newId() });
  notify("Another tab has played this game on too. What was played here is a copy in History.");
}

export async function deleteGame(id: string): Promise<void> {
  unsaved.delete(id);
  await tryStorage((stores) => stores.delete("games", id));
  otherTabs?.postMessage(id);
}
