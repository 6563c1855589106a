import { useSignal, useSignalEffect } from "@preact/signals";
import { sentence } from "../../base/notices";
import { ask } from "../../engine/ask";
import type { Card, Table } from "../../engine/generated/engine";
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
            alt="The card, as it is printed"
          />
          {card.value.sections.map(({ heading, prose, table }) => (
            <section key={heading} class="card card-part">
              <h2>{heading}</h2>
              <p>{prose}</p>
              <CardTable table={table} />
            </section>
          ))}
        </>
      )}
    </Page>
  );
}

/** A table that is wider than it is long is turned, to fit a phone. */
function CardTable({ table }: { table: Table }) {
  if (table.kind === "none") return null;
  const [first = []] = table.rows;
  const isTurned = table.kind === "headed" && first.length > table.rows.length;
  const rows = isTurned ? first.map((_, at) => table.rows.map((row) => row[at])) : table.rows;
  return (
    <table>
      {rows.map((row, line) => {
        const Cell = line === 0 && table.kind === "headed" ? "th" : "td";
        return (
          <tr key={line}>
            {row.map((cell, at) => (
              <Cell key={at}>{cell}</Cell>
            ))}
          </tr>
        );
      })}
    </table>
  );
}
