import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { sentence } from "../../base/notices";
import { queued } from "../../base/queue";
import { go } from "../../base/route";
import type { RulesView } from "../../engine/generated/engine";
import { Page, Refusal } from "../../parts/Page";
import { adopt, MAX_NAME_LETTERS, readRules } from "../../state/rules";
import { RulesText } from "./RulesText";

const use = queued(async (view: RulesView, name: string) => {
  await adopt(view, name);
  go("advice", { replace: true });
});

/** Rules that came in a link. Nothing changes until the player agrees. */
export function SharedScreen({ query }: { query: string }) {
  const view = useSignal<RulesView>();
  const why = useSignal<string>();
  const given = new URLSearchParams(query);
  const [text, name] = [given.get("rules"), given.get("name")?.slice(0, MAX_NAME_LETTERS)];
  useEffect(() => {
    (text && name ? readRules(text) : Promise.reject("it has been cut short")).then(
      (read) => {
        view.value = read;
      },
      (cause) => {
        why.value = `This link does not hold rules that can be played. ${sentence(cause)} Your own rules are unchanged.`;
      },
    );
  }, [text, name, view, why]);
  const read = view.value;
  return (
    <Page title="Shared rules" up="rules">
      <Refusal why={why.value} />
      {read && name && (
        <section class="card">
          <h2>{name}</h2>
          {read.changes.length > 0 && <p>What is changed: {read.changes.join("; ")}.</p>}
          <Refusal why={read.too_large} />
          <div class="buttons">
            <button type="button" class="primary" onClick={() => use(read, name)}>
              Save and use these rules
            </button>
          </div>
          <RulesText view={read} />
        </section>
      )}
    </Page>
  );
}
