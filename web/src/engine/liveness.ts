// A worker that dies sends no event, but it does let go of its locks.

export async function holdLivenessLock(name: string): Promise<void> {
  if (!navigator.locks) return;
  await new Promise<void>((held) => navigator.locks.request(name, () => new Promise(() => held())));
}

export function onLockReleased(name: string, listener: () => void): void {
  navigator.locks?.request(name, listener);
}
