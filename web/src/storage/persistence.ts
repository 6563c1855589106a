// A browser may delete a site's data, as Safari does after seven days without a visit, unless it has
// agreed to keep it or the page is installed.

import { signal } from "@preact/signals";
import { notify } from "../base/notices";
import { go } from "../base/route";

const OFFERED = "setaside-offered-install";

export const isInstalled = matchMedia("(display-mode: standalone)").matches;

/** Opens the browser's own dialog for installing, where it has one. */
export const install = signal<() => void>();

addEventListener("beforeinstallprompt", (event) => {
  install.value = () => {
    install.value = undefined;
    (event as Event & { prompt(): void }).prompt();
  };
});

let asked: Promise<boolean> | undefined;

/** Asks the browser, once a visit, to keep what is stored. */
export function askToPersist(): Promise<boolean> {
  asked ??= (async () => navigator.storage.persist())().catch(() => false);
  return asked;
}

/** For what a player would miss: if the browser may delete it, offers once to install the page. */
export function protect(): void {
  askToPersist()
    .then((isGranted) => {
      if (isGranted || isInstalled || localStorage.getItem(OFFERED)) return;
      localStorage.setItem(OFFERED, "yes");
      notify("This browser may delete what you save.", {
        label: "Install or back up",
        act: () => go("games/backup"),
      });
    })
    .catch(() => {});
}
