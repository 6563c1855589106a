// Games as files. What the page knows besides the record goes into comments, which `play` keeps.

import { download, textOf } from "../base/files";
import { notify, sentence } from "../base/notices";
import { ask } from "../engine/ask";
import type { StoredGame } from "../storage/database";
import { allGames, newId, storeGame } from "../storage/games";

const NOTES = /^# (Game|Rules|Played): (.*)\n/gm;

export function saveAsFile({ id, record, rulesName, played }: StoredGame): void {
  const date = new Date(played);
  const notes = `# Game: ${id}\n# Rules: ${rulesName.replace(/\s+/g, " ")}\n# Played: ${date.toISOString()}\n`;
  const text = record.replace("\n", () => `\n${notes}`);
  // Swedish dates are written year first, so the files sort by date.
  download(`setaside-${date.toLocaleDateString("sv")}.game`, text);
}

/** Stores the game in a file, unless it is here already. A file that goes further updates it. */
export async function openFile(file: File): Promise<StoredGame> {
  const text = await textOf(file);
  const { record, summary, rules, note } = await ask((engine) => engine.readRecord(text));
  if (note) notify(sentence(note));
  const lines = text.replaceAll("\r\n", "\n");
  const notes = Object.fromEntries([...lines.matchAll(NOTES)].map(([, key, said]) => [key, said]));
  const asSaved = lines.replace(NOTES, "");
  for (const known of await allGames()) {
    const isSame = known.id === notes.Game;
    if (!isSame && String(known.summary.scores) !== String(summary.scores)) continue;
    // A stored record also holds the moves that were undone.
    const standing = (await ask((engine) => engine.readRecord(known.record))).record;
    if (standing === record) return known;
    if (!isSame) continue;
    if (known.record.startsWith(asSaved) || standing.startsWith(record)) return known;
    const later = { ...known, record, summary, played: Math.max(known.played, file.lastModified) };
    const isLater = asSaved.startsWith(known.record) || record.startsWith(standing);
    if (isLater && (await storeGame(later, known.record))) return later;
    notes.Game = undefined;
  }
  const game = {
    id: /^\d+(-\d+)*$/.test(notes.Game) ? notes.Game : newId(),
    record,
    summary,
    rulesName: notes.Rules || rules,
    played: Date.parse(notes.Played) || file.lastModified,
  };
  await storeGame(game);
  return game;
}
