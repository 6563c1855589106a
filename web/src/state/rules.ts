// The rules that advice and new games are under, and the one draft of changes that are not saved.

import { computed, signal } from "@preact/signals";
import { notify, sentence } from "../base/notices";
import { ask } from "../engine/ask";
import type { RulesView } from "../engine/generated/engine";
import { cancelSolve } from "../engine/solving";
import type { NamedRules } from "../storage/database";
import {
  deleteHouseRules,
  houseRules,
  latestHouseRules,
  remember,
  saveHouseRules,
  settings,
} from "../storage/settings";

export const MAX_NAME_LETTERS = 60;

/** Ends the draft's name. */
const CHANGED = ", changed";

export interface RulesInUse extends RulesView {
  name: string;
}

export const rules = signal<RulesInUse>();
export const draft = computed(() => settings.value.draft);
export const isDraftInUse = computed(() => areSame(draft.value, rules.value));

/** The rules in use, as they were before any draft. */
const original = computed(() => (isDraftInUse.value ? draft.value?.from : rules.value));

/** The house rules that the editor is changing. A preset of the same name is not them. */
export const edited = computed(() => houseRules.value.find((one) => areSame(one, original.value)));

export function areSame(a: NamedRules | undefined, b: NamedRules | undefined): boolean {
  return !!a && a.name === b?.name && a.text === b.text;
}

const areAlike = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();
const presetOf = ({ preset: [name, text] }: RulesView) => ({ name, text });
const draftName = (name: string) => name.replace(CHANGED, "") + CHANGED;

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
  if (!stored || !view) {
    const standard = await readRules('game = "farkle"');
    rules.value = { ...standard, name: presetOf(standard).name };
    return;
  }
  rules.value = { ...view, name: stored.name };
  // An earlier version marked unsaved changes by their name alone.
  if (stored.name.endsWith(CHANGED) && !draft.value && !edited.value) {
    const saved = houseRules.value.find(({ name }) => name + CHANGED === stored.name);
    await remember("draft", { ...stored, from: saved ?? presetOf(view) });
  }
}

export async function playUnder(view: RulesView, name: string): Promise<void> {
  if (view.text !== rules.value?.text) cancelSolve();
  await remember("rules", { name, text: view.text });
  rules.value = { ...view, name };
}

export async function choose({ name, text }: NamedRules): Promise<void> {
  await playUnder(await readRules(text), name);
}

/** Changes one field of the rules in use, which makes them the draft. */
export async function changeDraft(key: string, value: string): Promise<void> {
  const [before, from] = [rules.value, original.value];
  if (!before || !from) return;
  const view = await ask((engine) => engine.changeRule(before.text, before.memory, key, value));
  const isChanged = view.text !== from.text;
  const name = isChanged ? draftName(from.name) : from.name;
  const next = { name, text: view.text, from: { name: from.name, text: from.text } };
  await replaceDraft(isChanged ? next : undefined, view, name);
}

/** Both change in one moment, so that no screen takes the draft for one that was put aside. */
async function replaceDraft(next: typeof draft.value, view: RulesView, name: string) {
  if (view.text !== rules.value?.text) cancelSolve();
  const stored = [remember("draft", next), remember("rules", { name, text: view.text })];
  rules.value = { ...view, name };
  await Promise.all(stored);
}

export async function discardDraft(): Promise<void> {
  const from = isDraftInUse.value && draft.value?.from;
  if (from) await replaceDraft(undefined, await readRules(from.text), from.name);
  else await remember("draft", undefined);
}

/** Replaces only the house rules that were being changed, and only under their own name. */
export async function saveDraft(name: string): Promise<void> {
  const view = rules.value;
  if (!view) return;
  await checkName(name, edited.value?.name === name ? edited.value : undefined);
  await saveHouseRules({ name, text: view.text });
  await replaceDraft(undefined, view, name);
}

/** Renames the house rules that are being changed. A draft of them stays a draft. */
export async function rename(name: string): Promise<void> {
  const [own, view] = [edited.value, rules.value];
  if (!own || !view || name === own.name) return;
  await checkName(name, own);
  const from = { name, text: own.text };
  await saveHouseRules(from);
  const next = isDraftInUse.value ? { name: draftName(name), text: view.text, from } : undefined;
  await replaceDraft(next, view, next?.name ?? name);
  await deleteHouseRules(own.name);
}

/** Where they are in use, or under the draft, they give way to the preset most like them. */
export async function remove(doomed: NamedRules): Promise<void> {
  if (draft.value && areSame(doomed, draft.value.from)) {
    await remember("draft", { ...draft.value, from: presetOf(await readRules(doomed.text)) });
  }
  if (rules.value && areSame(doomed, rules.value)) await choose(presetOf(rules.value));
  await deleteHouseRules(doomed.name);
}

async function namedRules(): Promise<NamedRules[]> {
  const presets = await ask((engine) => engine.presets());
  const saved = await latestHouseRules();
  return [...saved, ...presets.map(({ title, text }) => ({ name: title, text }))];
}

async function checkName(name: string, own: NamedRules | undefined): Promise<void> {
  if (!name) throw new Error("give the rules a name");
  const alike = (await namedRules()).filter((other) => areAlike(other.name, name));
  if (alike.length > 0 && !alike.some((other) => areSame(other, own))) {
    throw new Error(`other rules are called ${name} already`);
  }
}

/** Saves rules that came from outside, and plays under them. Others of the same name are kept. */
export async function adopt(view: RulesView, given: string): Promise<void> {
  const wanted = given.trim().slice(0, MAX_NAME_LETTERS) || "House rules";
  const known = await namedRules();
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? wanted : `${wanted} (${copy})`;
    const alike = known.filter((other) => areAlike(other.name, name));
    const same = alike.find(({ text }) => text === view.text);
    if (alike.length === 0) await saveHouseRules({ name, text: view.text });
    if (alike.length === 0 || same) return playUnder(view, same?.name ?? name);
  }
}

/** The name comes last, so that a link that was cut short is known by its absence. */
export function linkTo({ name, text }: RulesInUse): string {
  return new URL(`#/rules/shared?${new URLSearchParams({ rules: text, name })}`, location.href)
    .href;
}
