// A worker that dies sends no event, but it does let go of its locks.

/** Says whether the lock is held. There are no locks without HTTPS, or with site data blocked. */
export function holdLivenessLock(name: string): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    navigator.locks.request(name, () => new Promise(() => resolve(true))).catch(reject);
  }).catch(() => false);
}

export function onLockReleased(name: string, listener: () => void): void {
  navigator.locks.request(name, listener).catch(() => {});
}
