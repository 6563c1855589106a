// Storage that is full, slow or blocked gets a message, and never stops play.

import { dismiss, notify } from "../base/notices";
import { type Database, database, disconnect, Overdue } from "./database";
import { dropTables } from "./tables";

const ADVICE = "You can play on, but save a game as a file to keep it.";
const SLOW =
  "What you saved has not opened yet. You can play on, but nothing is saved until it does.";

const isFull = (cause: unknown) => cause instanceof Error && cause.name === "QuotaExceededError";

const told = new Set<string>();

let onAnswer = () => {};

/** Calls `listener` whenever storage has worked, or has opened at last. */
export function whenStorageAnswers(listener: () => void): void {
  onAnswer = listener;
}

function explain(cause: unknown): string {
  if (cause instanceof Overdue) return SLOW;
  if (isFull(cause)) return `Storage is full, so nothing more is saved. ${ADVICE}`;
  if (cause instanceof Error && cause.name === "VersionError")
    return "A newer version of Setaside has been opened. Reload this page to go on saving.";
  return `This browser does not let Setaside save anything. ${ADVICE}`;
}

function report(cause: unknown): undefined {
  if (cause instanceof Overdue)
    cause.opening.finally(() => dismiss(SLOW)).then(() => onAnswer(), report);
  const text = explain(cause);
  if (!told.has(text)) notify(text);
  told.add(text);
}

/** What `work` gives, or nothing if storage fails. Tables make way for what cannot be solved again. */
export async function tryStorage<T>(
  work: (stores: Database) => Promise<T>,
): Promise<T | undefined> {
  const attempt = async () => work(await database());
  // A phone that has slept can leave the connection dead.
  const mend = async (cause: unknown) => (isFull(cause) ? dropTables() : disconnect());
  return attempt()
    .catch((cause) => mend(cause).then(attempt))
    .then((result) => {
      onAnswer();
      return result;
    }, report);
}
