// Files to and from the player's device.

import { notify } from "./notices";

/** More than any file that the engine takes, so that it can refuse a larger one quickly. */
const MOST_BYTES = 5 << 20;

export function download(name: string, text: string): void {
  const file = new File([text], name, { type: "application/octet-stream" });
  // The app on an iPhone's home screen has no downloads.
  const isIphoneApp = "standalone" in navigator && navigator.standalone;
  if (isIphoneApp && navigator.canShare?.({ files: [file] })) share(file);
  else followLink(file);
}

function share(file: File): void {
  navigator.share({ files: [file] }).catch((cause: Error) => {
    // The sheet opens only just after a tap, so a slow file needs another.
    if (cause.name !== "AbortError")
      notify(`${file.name} is not saved yet.`, { label: "Save it", act: () => share(file) });
  });
}

function followLink(file: File): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Unlike `file.text()`, a reader honours the byte-order mark that Windows writes. */
export function textOf(file: File, mostBytes = MOST_BYTES): Promise<string> {
  const reader = new FileReader();
  reader.readAsText(file.slice(0, mostBytes));
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
  });
}
