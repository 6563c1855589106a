import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { inOrder } from "../base/queue";
import { tablesGained } from "../engine/solving";

/** Runs `refresh` now, and whenever a table arrives. */
export function useRefresh(refresh: () => unknown): void {
  useSignalEffect(() => {
    tablesGained.value;
    inOrder(refresh);
  });
}

/** Keys for a screen's controls. `handle` says whether it had a use for the key. */
export function useKeys(handle: (key: string) => boolean): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const isForFocus =
        event.key === "Enter" &&
        document.activeElement?.matches("a:focus-visible, button:focus-visible");
      if (
        document.querySelector("dialog[open]") ||
        isForFocus ||
        event.repeat ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey
      )
        return;
      if (!handle(event.key.toLowerCase())) return;
      event.preventDefault();
      // Enter now belongs to the screen, and not to the button that was last clicked.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

export function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser drops the lock when the page is hidden, and Safari gives it only upon a tap.
    const take = () => {
      lock = Promise.resolve(lock).then((held) =>
        held?.released === false
          ? held
          : navigator.wakeLock?.request("screen").catch(() => undefined),
      );
    };
    const events = ["visibilitychange", "pointerup"];
    take();
    for (const event of events) document.addEventListener(event, take);
    return () => {
      for (const event of events) document.removeEventListener(event, take);
      lock?.then((held) => held?.release());
    };
  }, []);
}
