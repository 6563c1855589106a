// The player's choices and house rules.

import { signal } from "@preact/signals";
import type { Database, NamedRules, Settings } from "./database";
import { merge } from "./merge";
import { askToPersist, protect } from "./persistence";
import { tryStorage } from "./trouble";

export const settings = signal<Settings>({});
export const houseRules = signal<NamedRules[]>([]);

let isRead = false;

/** Until they are, changes are only held here: they could overwrite what the player has not seen. */
export const areSettingsRead = () => isRead;

async function read(stores: Database): Promise<Settings> {
  const { store } = stores.transaction("settings");
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return Object.fromEntries(keys.map((key, at) => [key, values[at]]));
}

/** Reads what is stored, after adding to it whatever was held. */
export async function restoreSettings(): Promise<void> {
  await tryStorage(async (stores) => {
    const held = { games: [], houseRules: houseRules.value, settings: settings.value };
    const isHolding = held.houseRules.length + Object.keys(held.settings).length > 0;
    if (!isRead && isHolding) await merge(stores, held).then(protect);
    [settings.value, houseRules.value] = await Promise.all([
      read(stores),
      stores.getAll("houseRules"),
    ]);
    isRead = true;
  });
}

/** Makes a change to storage, unless it must be held, and then calls `after`. */
async function write(change: (stores: Database) => Promise<unknown>, after?: () => void) {
  const isHeld = !isRead;
  await tryStorage(async (stores) => {
    if (isHeld) return;
    await change(stores);
    after?.();
  });
}

export async function remember<Key extends keyof Settings>(key: Key, value: Settings[Key]) {
  settings.value = { ...settings.value, [key]: value };
  await write(
    (stores) => stores.put("settings", value, key),
    key === "bag" ? protect : askToPersist,
  );
}

/** The settings, with any that another tab has changed. */
export async function latestSettings(): Promise<Settings> {
  return { ...settings.value, ...(await tryStorage(read)) };
}

/** The house rules, with any that another tab has saved. */
export async function latestHouseRules(): Promise<NamedRules[]> {
  const stored = (await tryStorage((stores) => stores.getAll("houseRules"))) ?? [];
  const unsaved = houseRules.value.filter(({ name }) => !stored.some((one) => one.name === name));
  return [...stored, ...unsaved];
}

export async function saveHouseRules(rules: NamedRules): Promise<void> {
  await write((stores) => stores.put("houseRules", rules), protect);
  const others = houseRules.value.filter(({ name }) => name !== rules.name);
  houseRules.value = [...others, rules].sort((a, b) => a.name.localeCompare(b.name));
}

export async function deleteHouseRules(name: string): Promise<void> {
  await write((stores) => stores.delete("houseRules", name));
  houseRules.value = houseRules.value.filter((rules) => rules.name !== name);
}
