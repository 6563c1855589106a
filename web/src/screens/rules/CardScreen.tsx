import { useSignal, useSignalEffect } from "@preact/signals";
import { sentence } from "../../base/notices";
import { ask } from "../../engine/ask";
import type { Card } from "../../engine/generated/engine";
import { Page, Refusal } from "../../parts/Page";
import { rules } from "../../state/rules";

export function CardScreen() {
  const card = useSignal<Card>();
  const why = useSignal<string>();
  useSignalEffect(() => {
    const current = rules.value;
    if (!current) return;
    ask((engine) => engine.card(current.text, current.name)).then(
      (made) => {
        card.value = made;
      },
      (cause) => {
        why.value = sentence(cause);
      },
    );
  });
  const tools = (
    <button type="button" class="chip" disabled={!card.value} onClick={() => print()}>
      <span>Print</span>
    </button>
  );
  return (
    <Page title="The card" up="rules" tools={tools}>
      <Refusal why={why.value} />
      {card.value && (
        <>
          <img
            class="printed"
            src={`data:image/svg+xml,${encodeURIComponent(card.value.svg)}`}
            alt="The card: the rules, what to keep and when to bank. Its text follows."
          />
          <details>
            <summary>The card as text</summary>
            <pre>{card.value.text}</pre>
          </details>
        </>
      )}
    </Page>
  );
}
