// Progress over the stored games, worked out a game at a time so that the engine stays free.

import { sentence } from "../base/notices";
import { ask } from "../engine/ask";
import type { ProgressView, Wanted } from "../engine/generated/engine";
import { recall, want } from "../engine/solving";
import { allGames } from "../storage/games";

export interface Progress {
  view: ProgressView;
  /** A sentence for each game that could not be reviewed. */
  faults: string[];
}

/** Reviews the stored games, and asks for any tables they lack. `goOn` hears how far that is, and can stop it. */
export async function findProgress(
  goOn: (done: number, games: number) => boolean,
): Promise<Progress | undefined> {
  const games = (await allGames()).toReversed();
  const [records, faults]: [string[], string[]] = [[], []];
  const unsolved = new Map<string, Wanted>();
  for (const [done, { record, played }] of games.entries()) {
    if (!goOn(done, games.length)) return undefined;
    const sumUp = () => ask((engine) => engine.sumUp(record));
    try {
      let [table] = await sumUp();
      const recalled = new Set<string>();
      while (table && !unsolved.has(table.key)) {
        if (recalled.has(table.key) || !(await recall([table]))) unsolved.set(table.key, table);
        recalled.add(table.key);
        [table] = await sumUp();
      }
      records.push(record);
    } catch (cause) {
      const when = new Date(played).toLocaleString();
      faults.push(`The game of ${when} is left out. ${sentence(cause)}`);
    }
  }
  const view = await ask((engine) => engine.progress(records));
  if (!goOn(games.length, games.length)) return undefined;
  want([...unsolved.values()]);
  return { view, faults };
}
