import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { sentence } from "../../base/notices";
import { queued } from "../../base/queue";
import { closeSheet, openSheet, sheet } from "../../base/route";
import { ask } from "../../engine/ask";
import { type Entries, Form } from "../../parts/Form";
import { Page } from "../../parts/Page";
import { Sheet } from "../../parts/Sheet";
import { CHANGED, MAX_NAME_LETTERS, playUnder, type RulesInUse, rules } from "../../state/rules";
import { houseRules, latestHouseRules, saveHouseRules } from "../../storage/settings";
import { RuleField } from "./RuleField";
import { RulesText } from "./RulesText";

/** Why a key's latest value was refused, by key. */
const refusals = signal<Record<string, string | undefined>>({});

/** Each change applies at once, so leaving the screen loses nothing. */
const change = queued(async (key: string, value: string) => {
  const before = rules.value;
  if (!before) return;
  let why: string | undefined;
  try {
    const view = await ask((engine) => engine.changeRule(before.text, key, value));
    const base = before.name.replace(CHANGED, "");
    const saved = houseRules.value.find(({ name }) => name === base);
    await playUnder(view, saved && base + (saved.text === view.text ? "" : CHANGED));
  } catch (cause) {
    why = sentence(cause);
  }
  refusals.value = { ...refusals.value, [key]: why };
});

export function EditorScreen() {
  useEffect(() => {
    refusals.value = {};
  }, []);
  const current = rules.value;
  const tools = (
    <button type="button" class="chip whole" onClick={() => openSheet("save")}>
      <span>Save as…</span>
    </button>
  );
  return (
    <Page title={current?.name ?? "Rules"} up="rules" tools={tools}>
      {current && (
        <div class="editor">
          <div>
            <p class="hint">Changes apply at once. Where a rule is in points, 0 turns it off.</p>
            {current.notes.map((note) => (
              <p key={note} class="refusal">
                {sentence(note)}
              </p>
            ))}
            {current.groups.map(({ title, fields }, at) => (
              <details key={title} class="card" open={at === 0 ? true : undefined}>
                <summary>{title}</summary>
                {fields.map((field) => (
                  <RuleField
                    key={field.key}
                    field={field}
                    why={refusals.value[field.key]}
                    onChange={(value) => change(field.key, value)}
                  />
                ))}
              </details>
            ))}
          </div>
          <section class="card outcome">
            <RulesText view={current} />
          </section>
        </div>
      )}
      {sheet.value === "save" && current && <Save current={current} />}
    </Page>
  );
}

function Save({ current }: { current: RulesInUse }) {
  const base = current.name.replace(CHANGED, "");
  const own = houseRules.value.find(({ name }) => name === base)?.name;
  const save = async (entries: Entries) => {
    const name = entries.text("name");
    const view = rules.value ?? current;
    if (!name) throw new Error("give the rules a name");
    if (name !== own && (await latestHouseRules()).some((other) => other.name === name)) {
      throw new Error(`other rules are called ${name} already`);
    }
    await saveHouseRules({ name, text: view.text });
    await playUnder(view, name);
    closeSheet();
  };
  return (
    <Sheet title="Save as house rules">
      <Form submit="Save" onSubmit={save}>
        <label>
          <span>Name</span>
          <input
            name="name"
            maxLength={MAX_NAME_LETTERS}
            defaultValue={own}
            placeholder="Grandma's rules"
          />
        </label>
      </Form>
    </Sheet>
  );
}
