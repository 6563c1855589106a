// What is being entered in a game, before it is a move: dice, a keep or a total.

import { computed, effect, signal } from "@preact/signals";
import { areAlike, placesOf } from "../base/dice";
import { notify } from "../base/notices";
import type { Alternative, Request, View } from "../engine/generated/engine";
import { remember, settings } from "../storage/settings";
import { refusal, send, shown } from "./game";

const MOST_DIGITS = 8;

/** The dice of the next roll, so far. */
export const tapped = signal<number[]>([]);
/** A turn's total, as it is typed. */
export const typed = signal("");
/** Whether hidden advice has been asked for, on this choice. */
export const isHinted = signal(false);
/** The places in the roll of the dice that the player has picked, in place of the advised ones. */
const ownPick = signal<number[]>();
const ownAction = signal<string>();
let lastRoll: number[] = [];

const record = computed(() => shown.value && shown.value.game.id + shown.value.game.record);

effect(() => {
  record.value;
  [tapped.value, typed.value, isHinted.value] = [[], "", false];
  ownPick.value = ownAction.value = undefined;
});

const awaits = computed(() => shown.value?.view.awaits);

/** Changes a name or a score. If the turn is as it was, so is what has been entered. */
export async function sendAside(request: Request): Promise<boolean> {
  const turn = () => JSON.stringify([shown.value?.view.mover, awaits.value]);
  const before = turn();
  const entered = [tapped.value, typed.value, ownPick.value, ownAction.value] as const;
  const isMade = await send(request);
  if (isMade && turn() === before)
    [tapped.value, typed.value, ownPick.value, ownAction.value] = entered;
  return isMade;
}

export const advice = computed(() => {
  const view = shown.value?.view;
  const isHidden = view?.seed !== null || settings.value.hidesAdvice;
  return view?.possible.as_advised && (!isHidden || isHinted.value) ? view.advice : null;
});

/** The roll to choose from, in the order in which it was tapped if that is known. */
export const roll = computed(() => {
  if (awaits.value?.kind !== "choice") return [];
  return inOrderOfTapping(awaits.value.roll);
});

function inOrderOfTapping(roll: number[]): number[] {
  return !shown.value?.view.has_kits && areAlike(lastRoll, roll) ? lastRoll : roll;
}

/** By side, where the player has gone against the habit for games with loaded dice. */
const totalsBySide = signal<Record<number, boolean>>({});

/** Whether turns go in by their totals. With loaded dice, the opponent's do. */
export function prefersTotals({ has_kits, mover }: View): boolean {
  return has_kits
    ? (totalsBySide.value[mover ?? 0] ?? mover === 1)
    : settings.value.entersTotals === true;
}

export async function preferTotals(isTotals: boolean): Promise<void> {
  const view = shown.value?.view;
  if (view?.has_kits) totalsBySide.value = { ...totalsBySide.value, [view.mover ?? 0]: isTotals };
  else await remember("entersTotals", isTotals);
}

const best = computed(() => advice.value?.alternatives[0]);

export const picked = computed(
  () => ownPick.value ?? placesOf(best.value?.keep ?? [], roll.value, best.value?.places),
);

const pickedDice = computed(() => roll.value.filter((_, place) => picked.value.includes(place)));

function arePicked(dice: number[], places: number[] | null): boolean {
  return places ? areAlike(places, picked.value) : areAlike(dice, pickedDice.value);
}

/** The legal moves with the picked dice, and those that need none. */
export const moves = computed(
  () =>
    shown.value?.view.moves.filter(({ dice, places }) => !dice.length || arePicked(dice, places)) ??
    [],
);

export const moveFor = (action: string | undefined) =>
  moves.value.find((move) => move.action === action);

/** What the player has picked from the advice, or else the best use of the picked dice. */
export const favoured = computed<Alternative | undefined>(() =>
  advice.value?.alternatives.find(
    (one) =>
      moves.value.some(({ listed_as }) => listed_as === one.line) &&
      one.action === (ownAction.value ?? one.action),
  ),
);

/** The move that the next die plays. */
const upNext = computed(() =>
  moveFor((favoured.value ?? moveFor("roll") ?? moveFor("bank"))?.action),
);

/** What the lit button does. */
export const headline = computed(() => {
  const lit = favoured.value;
  return lit === best.value ? advice.value?.line : lit && `${lit.wording}.`;
});

/** The die that the keypad is for, if it has a name. */
export const dueDie = computed(() =>
  awaits.value?.kind === "roll"
    ? shown.value?.view.slots[tapped.value.length]
    : (upNext.value?.next_die ?? undefined),
);

let advised: { record: string | undefined; best: Alternative } | undefined;

// A table can arrive after the player has set the advised dice aside, so their pick must stay.
effect(() => {
  const [before, now] = [advised, best.value];
  advised = now && { record: record.value, best: now };
  if (!now || !before || before.record !== record.value || before.best.line === now.line) return;
  if (ownPick.peek() === undefined) pickAlternative(before.best);
  const how = advice.value?.certainty === "provisional" ? "partly solved" : "solved";
  notify(`The rules are ${how}, and the advice has changed. Your pick is as it was.`);
});

export function togglePick(place: number): void {
  const others = picked.value.filter((other) => other !== place);
  ownPick.value = picked.value.includes(place) ? others : [...others, place];
  ownAction.value = refusal.value = undefined;
}

/** Picks one more die of a face, or puts them all back if there is no more. */
export function pickFace(face: number): void {
  const place = roll.value.findIndex((shown, at) => shown === face && !picked.value.includes(at));
  if (place >= 0) togglePick(place);
  else ownPick.value = picked.value.filter((at) => roll.value[at] !== face);
}

export function pickAlternative({ keep, places, action }: Alternative): void {
  ownPick.value = placesOf(keep, roll.value, places);
  ownAction.value = action;
}

/** Plays the picked dice, or answers an offer. A second tap on the same button finds nothing to do. */
export async function act(action: string | undefined): Promise<void> {
  const move = moveFor(action);
  if (move) {
    // A total may be typed before the offer is answered.
    const total = awaits.value?.kind === "offer" ? typed.value : "";
    await send({ kind: "line", text: move.line });
    typed.value = total;
  } else if (awaits.value?.kind === "offer")
    refusal.value = "First take the offer, or start fresh.";
  else if (awaits.value?.kind !== "choice") return;
  else if (picked.value.length === 0) refusal.value = "First tap the dice that were kept.";
  else refusal.value = "The rules do not allow that with these dice.";
}

/** Makes the choice that stands out. With no advice on show, that is to roll on. */
export function playOn(): Promise<void> {
  return act(upNext.value?.action);
}

/** A die after a choice is the first of the next roll. */
export async function tapDie(face: number, isRepeat = false): Promise<void> {
  if (shown.value?.view.seed !== null || (isRepeat && tapped.value.length === 0)) return;
  if (dueDie.value?.never.includes(face)) return;
  if (awaits.value?.kind !== "offer") await playOn();
  if (awaits.value?.kind === "offer") {
    // A die does not tell whether an offer was taken.
    const [only, other] = moves.value;
    await act(other ? ownAction.value : only?.action);
  }
  const due = awaits.value;
  if (
    shown.value.view.has_kits &&
    shown.value.view.possible.total &&
    prefersTotals(shown.value.view)
  )
    return;
  if (due?.kind !== "roll" && due?.kind !== "hit") return;
  const dice = [...tapped.value, face];
  tapped.value = dice;
  if (dice.length < due.dice) return;
  lastRoll = dice;
  await send({ kind: "roll", dice });
  tapped.value = [];
}

/** A farkle after a choice is that of the next roll. */
export async function farkle(): Promise<void> {
  const lit = favoured.value;
  if (moveFor("roll")) await act(lit && !lit.ends_turn ? lit.action : "roll");
  await send({ kind: "line", text: "farkle" });
}

/** Takes back the last die, from a roll that has just been entered too. */
export async function eraseDie(): Promise<void> {
  const entered = shown.value?.view.entered_roll;
  if (tapped.value.length > 0 || !entered) tapped.value = tapped.value.slice(0, -1);
  else if (await send({ kind: "undo" })) {
    const dice = inOrderOfTapping(entered);
    tapped.value = awaits.value?.kind === "offer" ? [] : dice.slice(0, -1);
  }
}

export function typeKey(key: string): void {
  const text = typed.value;
  if (key === "erase") typed.value = text.slice(0, -1);
  else if (key === "clear") typed.value = "";
  else if (key === "-") typed.value = text.startsWith("-") ? text.slice(1) : `-${text}`;
  else typed.value = (text + key).replace(/^(-?)0+(?=\d)/, "$1").slice(0, MOST_DIGITS);
}

export async function enterTotal(): Promise<void> {
  const points = Number.parseInt(typed.value, 10);
  if (Number.isNaN(points)) return;
  await send({ kind: "total", points, is_sure: false });
  typed.value = "";
}
