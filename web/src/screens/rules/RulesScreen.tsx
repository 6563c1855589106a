import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { download, textOf } from "../../base/files";
import { sentence } from "../../base/notices";
import { queued } from "../../base/queue";
import { go, openSheet, sheet } from "../../base/route";
import { ask } from "../../engine/ask";
import type { PresetView } from "../../engine/generated/engine";
import { type Entries, FileButton, Form } from "../../parts/Form";
import { IconButton } from "../../parts/Icon";
import { Page, Refusal } from "../../parts/Page";
import { ConfirmSheet, Sheet } from "../../parts/Sheet";
import { TavernLink } from "../../parts/TavernLink";
import {
  adopt,
  areSame,
  choose,
  draft,
  linkTo,
  type RulesInUse,
  remove,
  rules,
} from "../../state/rules";
import type { NamedRules } from "../../storage/database";
import { houseRules } from "../../storage/settings";
import { RulesText } from "./RulesText";

const take = queued(choose);

async function openFile(file: File): Promise<void> {
  const text = await textOf(file);
  await adopt(
    await ask((engine) => engine.readRules(text)),
    file.name.replace(/\.(toml|txt)$/i, ""),
  );
}

export function RulesScreen() {
  const presets = useSignal<PresetView[]>([]);
  const why = useSignal<string>();
  useEffect(() => {
    ask((engine) => engine.presets()).then((all) => {
      presets.value = all;
    });
  }, [presets]);
  const onFile = queued(async (file: File) => {
    why.value = await openFile(file).then(
      () => undefined,
      (cause) => `${file.name} could not be opened. ${sentence(cause)}`,
    );
  });
  const current = rules.value;
  const doomed = houseRules.value.find(({ name }) => sheet.value === `delete-${name}`);
  return (
    <Page title="Rules">
      {current && (
        <section class="card in-use">
          <small>In use, for advice and new games</small>
          <h2 aria-live="polite">{current.name}</h2>
          <Refusal why={current.too_large} />
          <details>
            <summary>Read them</summary>
            <RulesText view={current} />
          </details>
          <div class="buttons">
            <a class="button primary" href="#/rules/edit">
              Change
            </a>
            <a class="button" href="#/rules/card">
              Card
            </a>
            <button type="button" onClick={() => openSheet("share")}>
              Share
            </button>
          </div>
        </section>
      )}
      <TavernLink />
      <h2>Your house rules</h2>
      {houseRules.value.length === 0 && (
        <p class="hint">Pick the nearest game below, change it, and save it under a name.</p>
      )}
      <ul class="options">
        {draft.value && (
          <li>
            <Option rules={draft.value} summary="Your draft, which is not saved" />
          </li>
        )}
        {houseRules.value.map((saved) => (
          <li key={saved.name}>
            <Option rules={saved} />
            <IconButton
              name="bin"
              label={`Delete ${saved.name}`}
              onClick={() => openSheet(`delete-${saved.name}`)}
            />
          </li>
        ))}
      </ul>
      <div class="buttons">
        <FileButton label="Open a rule file" onFile={onFile} />
        <button type="button" onClick={() => openSheet("link")}>
          Paste a link
        </button>
      </div>
      <Refusal why={why.value} />
      {[...new Set(presets.value.map(({ heading }) => heading))].map((heading) => (
        <section key={heading}>
          <h2>{heading}</h2>
          <ul class="options">
            {presets.value
              .filter((preset) => preset.heading === heading)
              .map(({ title, text, summary }) => (
                <li key={title}>
                  <Option rules={{ name: title, text }} summary={summary} />
                </li>
              ))}
          </ul>
        </section>
      ))}
      {sheet.value === "share" && current && <Share current={current} />}
      {sheet.value === "link" && <PasteLink />}
      {doomed && (
        <ConfirmSheet
          title={`Delete ${doomed.name}?`}
          text={`Games played under these rules keep them.${areSame(doomed, current) ? ` New games will be ${current?.preset[0]}.` : ""}`}
          verb="Delete"
          onConfirm={queued(() => remove(doomed))}
        />
      )}
    </Page>
  );
}

function Option({ rules: option, summary }: { rules: NamedRules; summary?: string }) {
  const isInUse = areSame(option, rules.value);
  return (
    <button type="button" class="option" aria-pressed={isInUse} onClick={() => take(option)}>
      <b>{option.name}</b>
      {summary && <small>{summary}</small>}
    </button>
  );
}

/** On an iPhone a link opens in the browser, whose storage the installed page does not share. */
function PasteLink() {
  const follow = async (entries: Entries) => {
    const [, path] = entries.text("link").split("#/");
    if (!path?.startsWith("rules/shared?")) throw new Error("that is not a link to Setaside rules");
    go(path);
  };
  return (
    <Sheet title="Rules from a link">
      <Form submit="Open" onSubmit={follow}>
        <label>
          <span>The link</span>
          <input name="link" inputMode="url" />
        </label>
      </Form>
    </Sheet>
  );
}

function Share({ current }: { current: RulesInUse }) {
  const url = linkTo(current);
  const outcome = useSignal("");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(url);
      outcome.value = "The link is copied.";
    } catch {
      outcome.value = "This browser will not copy it: select the link, and copy it yourself.";
    }
  };
  return (
    <Sheet title={`Share ${current.name}`}>
      <label>
        <span>A link that holds these rules</span>
        <input readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <p class="hint" role="status">
        {outcome.value}
      </p>
      <div class="menu">
        {"share" in navigator && (
          <button
            type="button"
            onClick={() => navigator.share({ title: current.name, url }).catch(() => {})}
          >
            Send the link
          </button>
        )}
        <button type="button" onClick={copy}>
          Copy the link
        </button>
        <button type="button" onClick={() => download(`${current.name}.toml`, current.file)}>
          Save as a rule file
        </button>
      </div>
    </Sheet>
  );
}
