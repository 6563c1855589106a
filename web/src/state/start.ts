// Taking up what is stored: at the start, when storage opens late, and after a backup is restored.

import { signal } from "@preact/signals";
import { inOrder } from "../base/queue";
import { storeUnsavedGames } from "../storage/games";
import { areSettingsRead, restoreSettings } from "../storage/settings";
import { whenStorageAnswers } from "../storage/trouble";
import { restoreRules } from "./rules";

/** Rises when the screen on show must be drawn anew from storage. */
export const restorations = signal(0);

export async function showStored(): Promise<void> {
  // Games come first, since the screen shows that storage works as soon as the settings are read.
  await storeUnsavedGames();
  await restoreSettings();
  if (!areSettingsRead()) return;
  await restoreRules();
  restorations.value += 1;
}

/** Taps are queued behind this, so those made while the page starts all count. */
export function start(): void {
  inOrder(async () => {
    await restoreSettings();
    whenStorageAnswers(() => {
      if (!areSettingsRead()) inOrder(() => areSettingsRead() || showStored());
    });
    await restoreRules();
  });
}
