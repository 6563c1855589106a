// Adding things from elsewhere to what is stored, so that nothing is doubled or overwritten.

import {
  type Database,
  FRESH_MILLISECONDS,
  type NamedRules,
  type Settings,
  type StoredGame,
} from "./database";

export interface PlayerData {
  games: StoredGame[];
  houseRules: NamedRules[];
  settings: Settings;
}

/** Adds all of `given` or none of it, and counts the games and house rules that were new. */
export async function merge(stores: Database, given: PlayerData) {
  const writing = stores.transaction(["games", "houseRules", "settings"], "readwrite");
  const games = writing.objectStore("games");
  const houseRules = writing.objectStore("houseRules");
  const settings = writing.objectStore("settings");
  const write = async () => {
    const added = { games: 0, houseRules: 0 };
    const storedGames = given.games.length > 0 ? await games.getAll() : [];
    for (const game of given.games) {
      const id = placeFor(game, storedGames);
      if (id === undefined) continue;
      await games.put({ ...game, id });
      added.games++;
    }
    const storedRules = await houseRules.getAll();
    let inUse = given.settings.rules;
    for (const rules of given.houseRules) {
      const named = { ...rules, name: nameFor(rules, storedRules) };
      if (inUse?.name === rules.name) inUse = { ...inUse, name: named.name };
      if (storedRules.some(({ name }) => name === named.name)) continue;
      await houseRules.put(named);
      storedRules.push(named);
      added.houseRules++;
    }
    const [keys, values] = await Promise.all([settings.getAllKeys(), settings.getAll()]);
    const stored: Settings = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
    const merged = mergedSettings(stored, { ...given.settings, rules: inUse });
    for (const [key, value] of Object.entries(merged))
      if (value !== stored[key as keyof Settings]) await settings.put(value, key);
    return added;
  };
  return (await Promise.all([write(), writing.done]))[0];
}

/** The id to store a game under, unless all of its moves are there. A record only ever grows. */
function placeFor(game: StoredGame, stored: StoredGame[]): string | undefined {
  const copies = stored.filter(({ id }) => id === game.id || id.startsWith(`${game.id}-`));
  if (copies.some(({ record }) => record.startsWith(game.record))) return undefined;
  const earlier = copies.find(({ record }) => game.record.startsWith(record));
  if (earlier) return earlier.id;
  if (stored.some(({ record }) => record === game.record)) return undefined;
  let id = game.id;
  for (let copy = 2; copies.some((other) => other.id === id); copy++) id = `${game.id}-${copy}`;
  return id;
}

/** The rules' own name, with a number if other rules have it. */
function nameFor(rules: NamedRules, stored: NamedRules[]): string {
  const isTaken = (name: string) =>
    stored.some((other) => other.name === name && other.text !== rules.text);
  let name = rules.name;
  for (let copy = 2; isTaken(name); copy++) name = `${rules.name} (${copy})`;
  return name;
}

/** What is stored stays, unless it has expired. A bag gains what it lacks. */
function mergedSettings(stored: Settings, given: Settings): Settings {
  // A setting that was cleared is stored as undefined.
  const kept = Object.entries(stored).filter(([, value]) => value !== undefined);
  const merged: Settings = { ...given, ...Object.fromEntries(kept) };
  if (given.turn && stored.turn && Date.now() - stored.turn.said >= FRESH_MILLISECONDS)
    merged.turn = given.turn;
  if (given.bag && stored.bag) {
    const dice = { ...stored.bag.dice };
    for (const [name, count] of Object.entries(given.bag.dice))
      dice[name] = Math.max(count, dice[name] ?? 0);
    merged.bag = { dice, badges: [...new Set([...stored.bag.badges, ...given.bag.badges])] };
  }
  return merged;
}
