// Working offline, and taking up a new version.

import { notify } from "./notices";
import { inOrder } from "./queue";

/** Taps that are queued get this long to be stored. Without an engine the queue never moves. */
const PATIENCE_MILLISECONDS = 1500;

let registration: ServiceWorkerRegistration | undefined;

/** Loads the newest version. The browser's own reload would keep the one that is running. */
export async function reload(): Promise<void> {
  await new Promise<void>((done) => {
    inOrder(done);
    setTimeout(done, PATIENCE_MILLISECONDS);
  });
  const next = registration?.waiting;
  if (!next) return location.reload();
  next.addEventListener("statechange", () => next.state !== "activating" && location.reload());
  next.postMessage({ type: "SKIP_WAITING" });
}

export async function watchForUpdates(): Promise<void> {
  try {
    registration = await navigator.serviceWorker.register("sw.js");
  } catch {
    // Without HTTPS, or with site data blocked, the page works only online.
  }
  const offer = () => {
    if (registration?.waiting && registration.active)
      notify("A new version of Setaside is ready.", { label: "Reload", act: reload });
  };
  const watch = () => registration?.installing?.addEventListener("statechange", offer);
  registration?.addEventListener("updatefound", watch);
  watch();
  offer();
}
