// What the page stores. A later version must open all of it: raise VERSION, and migrate in `upgrade`.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Seat, Summary, TavernSetup } from "../engine/generated/engine";

const VERSION = 1;

/** Safari sometimes never answers, and every tap would wait for it. */
const PATIENCE_MILLISECONDS = 3000;

/** The Advice screen's facts that are older than this belong to another evening. */
export const FRESH_MILLISECONDS = 12 * 3600_000;

export interface StoredGame {
  id: string;
  /** The game record, as the command line writes it. It alone says where the game stands. */
  record: string;
  summary: Summary;
  rulesName: string;
  /** When it was last played, in milliseconds since 1970. */
  played: number;
}

export interface NamedRules {
  name: string;
  /** A rule file. */
  text: string;
}

export interface StoredDrill {
  /** A rule file. */
  rules: string;
  /** As the command line writes it. */
  progress: string;
}

export interface Settings {
  rules?: NamedRules;
  /** Changes that are not saved as house rules, and the rules that they were made to. */
  draft?: NamedRules & { from: NamedRules };
  seats?: Seat[];
  hidesAdvice?: boolean;
  entersTotals?: boolean;
  /** The player's dice by name, each with its count, and their badges. */
  bag?: { dice: Record<string, number>; badges: string[] };
  sitting?: TavernSetup;
  /** The player's six and badge, until the best six replaced them. */
  ownSix?: Pick<TavernSetup, "dice" | "badge">;
  /** The Advice screen's state, and when it last changed. The engine also reads the older form. */
  turn?: { state?: string; rules?: string; facts?: unknown; said: number };
  /** By the key of their rules. Only `drills.ts` writes them. */
  drills?: Record<string, StoredDrill>;
  /** Whose mistakes a drill takes from games. Empty for everyone's. */
  drillsFor?: string;
}

interface Schema extends DBSchema {
  games: { key: string; value: StoredGame };
  houseRules: { key: string; value: NamedRules };
  settings: { key: string; value: Settings[keyof Settings] };
  /** Table files, which can always be solved again. */
  tables: { key: string; value: Uint8Array };
  tableUse: { key: string; value: { key: string; bytes: number; used: number } };
}

export type Database = IDBPDatabase<Schema>;

/** The database has not opened yet, but still may. */
export class Overdue extends Error {
  constructor(readonly opening: Promise<unknown>) {
    super("storage does not answer");
  }
}

let opened: Promise<Database> | undefined;
let isOverdue = false;

export async function database(): Promise<Database> {
  opened ??= openDB<Schema>("setaside", VERSION, {
    upgrade(stores) {
      stores.createObjectStore("games", { keyPath: "id" });
      stores.createObjectStore("houseRules", { keyPath: "name" });
      stores.createObjectStore("settings");
      stores.createObjectStore("tables");
      stores.createObjectStore("tableUse", { keyPath: "key" });
    },
    // A newer version of the page is waiting to migrate.
    blocking: disconnect,
    terminated: disconnect,
  });
  const opening = opened;
  if (isOverdue) throw new Overdue(opening);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      isOverdue = true;
      reject(new Overdue(opening));
    }, PATIENCE_MILLISECONDS);
    opening.then(resolve, reject).finally(() => {
      isOverdue = false;
      clearTimeout(timer);
    });
  });
}

/** The next use opens the database anew. */
export function disconnect(): void {
  if (isOverdue) return;
  opened?.then((stores) => stores.close()).catch(() => {});
  opened = undefined;
}
