import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { sentence } from "../../base/notices";
import { inOrder, queued } from "../../base/queue";
import { closeSheet, openSheet, sheet } from "../../base/route";
import { type Entries, Form } from "../../parts/Form";
import { Page, Refusal } from "../../parts/Page";
import { ConfirmSheet, Sheet } from "../../parts/Sheet";
import * as state from "../../state/rules";
import { AddSheet } from "./AddSheet";
import { RuleField } from "./RuleField";
import { RulesText } from "./RulesText";

export function EditorScreen() {
  /** About the latest change alone, so that it cannot outlive its cause. */
  const refusal = useSignal<{ key: string; why: string }>();
  const change = (key: string, value: string) =>
    new Promise<void>((done) =>
      inOrder(async () => {
        refusal.value = await state.changeDraft(key, value).then(
          () => undefined,
          (cause) => ({ key, why: `Not changed. ${sentence(cause)}` }),
        );
        done();
      }),
    );
  const save = async (name: string) => {
    await state.saveDraft(name);
    refusal.value = undefined;
  };
  const discard = queued(() => {
    refusal.value = undefined;
    return state.discardDraft();
  });
  const [current, draft, own] = [state.rules.value, state.draft.value, state.edited.value];
  const isPutAside = draft && !state.isDraftInUse.value;
  const added = current?.groups
    .flatMap(({ fields }) => fields)
    .find(({ key }) => sheet.value === `add-${key}`);
  return (
    <Page title={current?.name ?? "Rules"} up="rules">
      {isPutAside && (
        <section class="card">
          <p>Your changes to {draft.from.name} are not saved, and there is room for one draft.</p>
          <div class="buttons">
            <button type="button" onClick={() => openSheet("discard")}>
              Discard them
            </button>
            <button
              type="button"
              class="primary"
              onClick={() => inOrder(() => state.choose(draft))}
            >
              Go on with them
            </button>
          </div>
        </section>
      )}
      {current && !isPutAside && (
        <>
          <div class="editor">
            <div>
              <p class="hint">
                Changes apply at once, as a draft. Where a rule is in points, 0 turns it off.
              </p>
              {current.groups.map(({ title, fields }, at) => (
                <Group key={title} title={title} isWanted={at === 0 || fields.some(hasNotes)}>
                  {fields.map((field) => (
                    <RuleField
                      key={field.key}
                      field={field}
                      why={refusal.value?.key === field.key ? refusal.value.why : undefined}
                      onChange={(value) => change(field.key, value)}
                    />
                  ))}
                </Group>
              ))}
            </div>
            <section class="card outcome">
              <RulesText view={current} />
            </section>
          </div>
          <div class="dock">
            <div class="buttons">
              <button type="button" disabled={!draft} onClick={() => openSheet("discard")}>
                Discard
              </button>
              {own && (
                <button type="button" onClick={() => openSheet("rename")}>
                  Rename…
                </button>
              )}
              <button type="button" class="primary" onClick={() => openSheet("save")}>
                Save…
              </button>
            </div>
          </div>
          {added && (
            <AddSheet
              field={added}
              change={async (value) => {
                await state.changeDraft(added.key, value);
                refusal.value = undefined;
              }}
            />
          )}
          {sheet.value === "save" && (
            <NameSheet title="Save as house rules" verb="Save" act={save}>
              {own && <p class="hint">This name replaces {own.name}. Another keeps both.</p>}
              <Refusal why={refusal.value?.why} />
              <Refusal why={current.too_large} />
            </NameSheet>
          )}
          {sheet.value === "rename" && own && (
            <NameSheet title={`Rename ${own.name}`} verb="Rename" act={state.rename} />
          )}
        </>
      )}
      {sheet.value === "discard" && draft && (
        <ConfirmSheet
          title="Discard the draft?"
          text={`Your changes to ${draft.from.name} will be lost.`}
          verb="Discard the changes"
          onConfirm={discard}
        />
      )}
    </Page>
  );
}

const hasNotes = ({ notes }: { notes: string[] }) => notes.length > 0;

/** Starts open if it is wanted, and never shuts by itself under the thumb. */
function Group(props: { title: string; isWanted: boolean; children: ComponentChildren }) {
  const startsOpen = useSignal(props.isWanted);
  return (
    <details class="card" open={startsOpen.value || undefined}>
      <summary>{props.title}</summary>
      {props.children}
    </details>
  );
}

function NameSheet(props: {
  title: string;
  verb: string;
  act: (name: string) => Promise<void>;
  children?: ComponentChildren;
}) {
  const submit = async (entries: Entries) => {
    await props.act(entries.text("name"));
    closeSheet();
  };
  return (
    <Sheet title={props.title}>
      <Form submit={props.verb} onSubmit={submit}>
        <label>
          <span>Name</span>
          <input
            name="name"
            maxLength={state.MAX_NAME_LETTERS}
            defaultValue={state.edited.value?.name}
            placeholder="Grandma's rules"
          />
        </label>
        {props.children}
      </Form>
    </Sheet>
  );
}
