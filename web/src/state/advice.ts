// The Advice screen. The engine keeps the position, in a state that the page only stores.

import { batch, computed, signal } from "@preact/signals";
import { dismiss, notify } from "../base/notices";
import { ask } from "../engine/ask";
import type { AdviceRequest, AdviceView } from "../engine/generated/engine";
import { prepareFor, recall, want } from "../engine/solving";
import { FRESH_MILLISECONDS } from "../storage/database";
import { remember, settings } from "../storage/settings";
import { rules } from "./rules";

export const view = signal<AdviceView>();
/** The line of the alternative that the player prefers to the advised one. */
export const ownLine = signal<string>();
/** The place of the die that the next face corrects. */
export const corrected = signal<number>();

const alternatives = computed(() =>
  view.value?.is_choice ? (view.value.answer?.alternatives ?? []) : [],
);

export const chosen = computed(
  () => alternatives.value.find(({ line }) => line === ownLine.value) ?? alternatives.value[0],
);

/** The die that the keypad is for, if it has a name. */
export const dueDie = computed(() => {
  const now = view.value;
  if (!now?.is_choice || corrected.value !== undefined)
    return now?.slots[corrected.value ?? now.roll.length];
  const next = chosen.value?.line ?? now.only_move;
  return now.next_dice.find(([line]) => line === next)?.[1];
});

const ANSWER_FIRST = "First take the offer, or start fresh.";

let state = "";

/** Carries out a request, or throws the reason why it cannot be. */
export async function send(request: AdviceRequest): Promise<void> {
  const next = await ask((engine) => engine.advise(rules.value?.text ?? "", state, request));
  state = next.state;
  dismiss(ANSWER_FIRST);
  remember("turn", { state, said: Date.now() });
  batch(() => {
    view.value = next.view;
    ownLine.value = corrected.value = undefined;
  });
  want(next.wanted);
}

/** Shows what is stored, under the rules in use and from the tables that there are now. */
export async function refresh(): Promise<void> {
  const [last, text] = [settings.value.turn, rules.value?.text ?? ""];
  const isFresh = last && Date.now() - last.said < FRESH_MILLISECONDS;
  const stored = isFresh ? (last.state ?? JSON.stringify(last)) : "";
  const advise = () => ask((engine) => engine.advise(text, stored));
  const first = await advise();
  // Rules that were solved before get no provisional advice.
  const next = (await recall(first.wanted)) ? await advise() : first;
  const before = next.state === state && !ownLine.value && chosen.value;
  const was = view.value?.answer;
  const wasEstimate = was?.certainty === "provisional" && was.objective === "win";
  batch(() => {
    if (next.state !== state) ownLine.value = corrected.value = undefined;
    [state, view.value] = [next.state, next.view];
    if (!before || before.line === chosen.value?.line) return;
    // The player may have acted on the provisional advice already. An estimate's choice is all but
    // as good, so it stays the one that the next die goes on from.
    if (wasEstimate) ownLine.value = before.line;
    const how = next.wanted.length > 0 ? "partly solved" : "solved";
    const kept = wasEstimate ? " Your pick is as it was." : "";
    notify(`The rules are ${how}, and the advice has changed from “${before.wording}”.${kept}`);
  });
  if (next.wanted.length > 0) want(next.wanted);
  else prepareFor(text);
}

export const why = () => ask((engine) => engine.whyAdvised(rules.value?.text ?? "", state));

export async function playOn(): Promise<void> {
  const line = chosen.value?.line ?? view.value?.only_move;
  if (line) await send({ kind: "play", line });
}

/** A bank or a farkle that is on show counts; a turn that is left midway does not. */
export function newTurn(): Promise<void> {
  return chosen.value?.ends_turn || view.value?.only_move ? playOn() : send({ kind: "new_turn" });
}

/** A die after an answer is the first of the next roll, unless it corrects one. */
export async function tapDie(face: number, isRepeat = false): Promise<void> {
  if (isRepeat && (view.value?.is_choice || !view.value?.roll.length)) return;
  const place = corrected.value ?? null;
  if (dueDie.value?.never.includes(face)) return;
  if (place === null && !view.value?.is_offer) await playOn();
  if (view.value?.is_offer && !ownLine.value) return notify(ANSWER_FIRST);
  // The bank just played may have left an offer that must be taken.
  if (place === null && view.value?.is_choice && view.value.roll.length === 0) await playOn();
  await send({ kind: "die", face, place });
}
