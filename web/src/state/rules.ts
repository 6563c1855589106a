// The rules that advice and new games are under.

import { signal } from "@preact/signals";
import { notify, sentence } from "../base/notices";
import { ask } from "../engine/ask";
import type { RulesView } from "../engine/generated/engine";
import { cancelSolve } from "../engine/solving";
import { latestHouseRules, remember, saveHouseRules, settings } from "../storage/settings";

export const MAX_NAME_LETTERS = 60;

/** Ends the name of rules that have been changed since they were saved. */
export const CHANGED = ", changed";

export interface RulesInUse extends RulesView {
  name: string;
}

export const rules = signal<RulesInUse>();

export function readRules(text: string): Promise<RulesView> {
  return ask((engine) => engine.readRules(text));
}

export async function restoreRules(): Promise<void> {
  const stored = settings.value.rules;
  const view =
    stored &&
    (await readRules(stored.text).catch((cause) =>
      notify(`Your rules could not be read. ${sentence(cause)}`),
    ));
  const standard = view ? view : await readRules('game = "farkle"');
  rules.value = { ...standard, name: stored && view ? stored.name : standard.title };
}

/** Takes up other rules. Changes that were never saved join the house rules first. */
export async function switchTo(view: RulesView, name: string): Promise<void> {
  const before = rules.value;
  if (before?.name.endsWith(CHANGED) && before.text !== view.text) await keep(before, before.name);
  await playUnder(view, name);
}

export async function playUnder(view: RulesView, name = view.title): Promise<void> {
  if (view.text !== rules.value?.text) cancelSolve();
  await remember("rules", { name, text: view.text });
  rules.value = { ...view, name };
}

/** Saves rules that came from outside, and plays under them. */
export async function adopt(view: RulesView, given: string): Promise<void> {
  await switchTo(view, await keep(view, given));
}

/** Saves house rules, and gives their name. Others of the same name are kept. */
async function keep(view: RulesView, given: string): Promise<string> {
  const wanted = given.trim().slice(0, MAX_NAME_LETTERS) || "House rules";
  const saved = await latestHouseRules();
  const isTaken = (name: string) =>
    saved.some((other) => other.name === name && other.text !== view.text);
  let name = wanted;
  for (let copy = 2; isTaken(name); copy++) name = `${wanted} (${copy})`;
  await saveHouseRules({ name, text: view.text });
  return name;
}

/** The name comes last, so that a link that was cut short is known by its absence. */
export function linkTo({ name, text }: RulesInUse): string {
  return new URL(`#/rules/shared?${new URLSearchParams({ rules: text, name })}`, location.href)
    .href;
}
