// The game on show. A move goes to the engine, then to storage, and only then to the screen.

import { batch, signal } from "@preact/signals";
import { notify, sentence } from "../base/notices";
import { go, openSheet } from "../base/route";
import { ask } from "../engine/ask";
import type { Request, Seat, View } from "../engine/generated/engine";
import { want } from "../engine/solving";
import type { StoredGame } from "../storage/database";
import { isSaved, loadGame, newId, storeGame } from "../storage/games";
import { remember } from "../storage/settings";
import { rules } from "./rules";

export interface Shown {
  game: StoredGame;
  view: View;
  /** What the latest move caused. */
  said: string[];
  isSaved: boolean;
}

export const shown = signal<Shown>();
/** Why the latest request changed nothing, or why there is no game. */
export const refusal = signal<string>();
/** An unlikely total, which counts only once it is confirmed. */
export const doubt = signal<{ why: string; points: number }>();

export function pathOf({ id, summary }: StoredGame): string {
  return `${summary.is_practice ? "practice" : "game"}/${id}`;
}

/** Starts a game under the rules in use. With a seed it is practice, against `level`. */
export async function startGame(seats: Seat[], seed?: number, level?: string): Promise<void> {
  const { text = "", name = "" } = rules.value ?? {};
  const { record, summary } = await ask((engine) => engine.newGame(text, seats, seed, level));
  // Only the perfect opponent, who goes unnamed, needs advice.
  if (seed !== undefined && level === undefined) {
    const { view } = await ask((engine) => engine.play(record));
    if (view.no_advice && !view.is_provisional)
      throw new Error(`your opponent cannot play under these rules, since ${view.no_advice}`);
  }
  const game = { id: newId(), record, summary, rulesName: name, played: Date.now() };
  await storeGame(game);
  go(pathOf(game), { replace: true });
}

/** Shows a game as it is stored. */
export async function open(id: string): Promise<void> {
  if (shown.value?.game.id !== id) shown.value = refusal.value = undefined;
  const stored = await loadGame(id);
  const game = stored === undefined ? shown.value?.game : stored;
  try {
    if (!game) throw new Error("this game is not on this device");
    await advance(game);
  } catch (cause) {
    shown.value = undefined;
    refusal.value = sentence(cause);
  }
}

/** Makes a move, and says whether it was made. */
export async function send(request: Request): Promise<boolean> {
  return shown.value !== undefined && advance(shown.value.game, request);
}

async function advance(before: StoredGame, request?: Request): Promise<boolean> {
  const { response, view, summary, wanted } = await ask((engine) =>
    engine.play(before.record, request),
  );
  const { new_record: rematch, lines } = response;
  const game = { ...before, summary, record: (rematch ?? before.record) + lines };
  if (rematch) game.id = newId();
  if (game.record !== before.record) {
    game.played = Date.now();
    if (!(await storeGame(game, before.record))) {
      await open(before.id);
      if (request)
        refusal.value = "This game has moved on in another tab, so that tap was not counted.";
      return false;
    }
  }
  const isUnchanged = game.record === shown.value?.game.record && response.said.length === 0;
  const why = response.refusal ?? response.failure;
  batch(() => {
    // The history can open its sheet again, in another player's turn.
    if (request || !isUnchanged) doubt.value = undefined;
    shown.value = {
      game,
      view,
      said: isUnchanged ? (shown.value?.said ?? []) : response.said,
      isSaved: isSaved(game.id),
    };
    if (why || request || !isUnchanged) refusal.value = why ? sentence(why) : undefined;
  });
  for (const note of response.notes) notify(sentence(note));
  want(wanted);
  if (rematch) go(pathOf(game), { replace: true });
  if (request && ["join", "rename", "swap"].includes(request.kind) && lines) rememberSeats(view);
  if (response.doubt && request?.kind === "total") {
    doubt.value = { why: response.doubt, points: request.points };
    openSheet("doubt");
  }
  return response.refusal === null;
}

/** The next new game starts from those who sit at this one. */
function rememberSeats({ seed, has_kits, seating, sides }: View): void {
  if (seed !== null || has_kits) return;
  const seats = seating.flatMap((at) => sides[at] ?? []).filter(({ has_left }) => !has_left);
  remember(
    "seats",
    seats.map(({ name, members }) => ({
      name,
      members: members.filter(({ has_left }) => !has_left).map(({ name }) => name),
    })),
  );
}
