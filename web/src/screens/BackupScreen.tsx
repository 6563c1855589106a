import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { notify, sentence } from "../base/notices";
import { queued } from "../base/queue";
import { fault } from "../engine/module";
import { FileButton } from "../parts/Form";
import { Page, Refusal } from "../parts/Page";
import { restoreBackup, saveBackup } from "../state/backup";
import { install, isInstalled } from "../storage/persistence";

export function BackupScreen() {
  const why = useSignal<string>();
  const isKept = useSignal(false);
  useEffect(() => {
    navigator.storage?.persisted?.().then(
      (isGranted) => {
        isKept.value = isGranted;
      },
      () => {},
    );
  }, []);
  const onFile = queued((file: File) =>
    restoreBackup(file).then(notify, (cause) => {
      why.value = `${file.name} could not be restored. ${sentence(cause)}`;
    }),
  );
  return (
    <Page title="Keep your data" up="games">
      {!isInstalled && (
        <section class="card">
          <h2>Install</h2>
          <p>
            {isKept.value
              ? "This browser has agreed to keep what you save. Installed, Setaside also gets its own icon."
              : "This browser may delete what you save: Safari does so after seven days without a visit. Install Setaside to keep it."}
          </p>
          {install.value ? (
            <button type="button" class="primary" onClick={install.value}>
              Install Setaside
            </button>
          ) : (
            <p>
              Choose <i>Add to Home Screen</i> from the browser's menu, or on an iPhone from{" "}
              <i>Share</i>. There the app starts empty, so save a backup here and restore it in the
              app.
            </p>
          )}
        </section>
      )}
      <section class="card">
        <h2>Backup</h2>
        <p>
          One file holds your games, house rules, bag and settings. Restoring it adds what is
          missing here, and deletes nothing.
        </p>
        <button type="button" onClick={saveBackup}>
          Save a backup
        </button>
        {!fault.value && <FileButton label="Restore a backup" onFile={onFile} />}
        <Refusal why={why.value} />
      </section>
      <p class="hint">
        Setaside includes other people's libraries:{" "}
        <a href="licenses.txt" target="_blank" rel="noopener">
          their licences
        </a>
        .
      </p>
    </Page>
  );
}
