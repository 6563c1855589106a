// One file of everything but the tables. It is a stored format: a later version must restore it.

import { download, textOf } from "../base/files";
import { ask } from "../engine/ask";
import type { NamedRules, Settings, StoredDrill, StoredGame } from "../storage/database";
import { allGames } from "../storage/games";
import { merge } from "../storage/merge";
import { protect } from "../storage/persistence";
import { latestHouseRules, latestSettings } from "../storage/settings";
import { tryStorage } from "../storage/trouble";
import { restoreDrill } from "./drill";
import { readRules } from "./rules";
import { showStored } from "./start";

const FORMAT = "setaside backup";
const VERSION = 1;
const MOST_BYTES = 200_000_000;

export async function saveBackup(): Promise<void> {
  const [games, houseRules, settings] = await Promise.all([
    allGames(),
    latestHouseRules(),
    latestSettings(),
  ]);
  const backup = {
    format: FORMAT,
    version: VERSION,
    games: games.map(({ summary: _, ...game }) => game),
    houseRules,
    settings,
  };
  const name = `setaside-backup-${new Date().toLocaleDateString("sv")}.json`;
  download(name, JSON.stringify(backup, null, 1));
}

const isText = (value: unknown) => typeof value === "string";
const isFlag = (value: unknown) => typeof value === "boolean";
const isTime = (value: unknown) => typeof value === "number" && !Number.isNaN(+new Date(value));
const isRules = ({ name, text }: NamedRules) => isText(name) && isText(text) && readRules(text);

type Checked = Required<Omit<Settings, "drills">>;

/** A file can hold anything. A setting is restored if its check neither throws nor gives false. */
const CHECKS: { [Key in keyof Checked]: (value: Checked[Key]) => unknown } = {
  rules: isRules,
  draft: async (draft) => (await isRules(draft)) && isRules(draft.from),
  seats: (seats) => seats.every(({ name, members = [] }) => isText(name) && members.every(isText)),
  hidesAdvice: isFlag,
  entersTotals: isFlag,
  drillsFor: isText,
  bag: ({ dice, badges }) =>
    Object.values(dice).every((count) => Number.isInteger(count) && count > 0) &&
    badges.every(isText),
  sitting: (setup) => ask((engine) => engine.tavernView(setup)),
  ownSix: ({ dice, badge }) => isText(dice) && isText(badge),
  turn: ({ state = "", said }) => isText(state) && isTime(said),
};

async function readGame(game: StoredGame): Promise<StoredGame | false> {
  const { id, record, rulesName, played } = game;
  if (![id, record, rulesName].every(isText) || !/^[\w-]+$/.test(id) || !isTime(played))
    return false;
  const read = await ask((engine) => engine.readRecord(record));
  // The engine would word the record anew, and it would no longer be known for the same game.
  const isWhole = record.endsWith("\n") && !read.note;
  return { ...game, record: isWhole ? record : read.record, summary: read.summary };
}

function parse(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function isBackup(file: File): Promise<boolean> {
  return parse(await textOf(file, MOST_BYTES))?.format === FORMAT;
}

/** Adds what a backup has and this device lacks, and says what that was. */
export async function restoreBackup(file: File): Promise<string> {
  const backup = parse(await textOf(file, MOST_BYTES));
  if (backup?.format === FORMAT && backup.version > VERSION)
    throw new Error("it is from a newer version of Setaside");
  const isWhole = [backup?.games, backup?.houseRules].every(Array.isArray) && backup.settings;
  if (!isWhole || backup.format !== FORMAT || backup.version !== VERSION)
    throw new Error("it is not a whole Setaside backup");

  let damaged = 0;
  const readAll = async <T>(items: T[], read: (item: T) => Promise<T | false>) => {
    const sound: T[] = [];
    for (const item of items) {
      const checked = await read(item).catch(() => undefined);
      if (checked) sound.push(checked);
      else damaged++;
    }
    return sound;
  };
  const games = await readAll(backup.games, readGame);
  const houseRules = await readAll<NamedRules>(
    backup.houseRules,
    async (rules) => (await isRules(rules)) && rules,
  );
  const known = Object.entries(backup.settings).filter(([key]) => Object.hasOwn(CHECKS, key));
  const settings = Object.fromEntries(
    await readAll(
      known,
      async ([key, value]): Promise<[string, unknown] | false> =>
        (await CHECKS[key as keyof Checked](value as never)) ? [key, value] : false,
    ),
  );

  const added = await tryStorage((stores) => merge(stores, { games, houseRules, settings }));
  if (!added) throw new Error("this browser would not store it");
  await readAll(
    Object.values<StoredDrill>(backup.settings.drills ?? {}),
    async (drill) => (await restoreDrill(drill)) && drill,
  );
  protect();
  await showStored();
  const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  return (
    `The backup is restored. It added ${counted(added.games, "game")} and ` +
    `${counted(added.houseRules, "set")} of house rules.` +
    (damaged > 0 ? ` It left out ${counted(damaged, "damaged item")}.` : "")
  );
}
