import { batch, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { sentence } from "../../base/notices";
import { ask } from "../../engine/ask";
import type { Card, Table } from "../../engine/generated/engine";
import { tablesGained, want } from "../../engine/solving";
import { Page, Refusal } from "../../parts/Page";
import { Progress } from "../../parts/Solving";
import { rules } from "../../state/rules";

export function CardScreen() {
  const card = useSignal<Card>();
  const why = useSignal<string>();
  const isSimple = useSignal(false);
  /** The chance takes a table and some seconds, so it is worked out only when asked for. */
  const chance = useSignal<"asked" | "shown">();
  const asked = useComputed(() => chance.value !== undefined);
  useSignalEffect(() => {
    const [current, simple, withChance] = [rules.value, isSimple.value, asked.value];
    if (!current) return;
    if (withChance && chance.peek() !== "shown") tablesGained.value;
    let isLatest = true;
    ask((engine) => engine.card(current.text, current.name, simple, withChance)).then(
      (made) => {
        if (!isLatest) return;
        [card.value, why.value] = [made, undefined];
        want(made.wanted);
        if (withChance && made.wanted.length === 0) chance.value = "shown";
      },
      (cause) => {
        if (!isLatest) return;
        why.value = sentence(cause);
        if (withChance) chance.value = "shown";
      },
    );
    return () => {
      isLatest = false;
    };
  });
  const choose = (simple: boolean) => {
    if (simple === isSimple.value) return;
    batch(() => {
      [isSimple.value, chance.value] = [simple, undefined];
    });
  };
  const tools = (
    <button type="button" class="chip" disabled={!card.value} onClick={() => print()}>
      <span>Print</span>
    </button>
  );
  return (
    <Page title="The card" up="rules" tools={tools}>
      <div class="buttons card-kinds">
        {[false, true].map((simple) => (
          <button
            key={simple}
            type="button"
            class={simple === isSimple.value ? "primary" : undefined}
            aria-pressed={simple === isSimple.value}
            onClick={() => choose(simple)}
          >
            {simple ? "Simple card" : "Full card"}
          </button>
        ))}
      </div>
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
          {chance.value === undefined && (
            <button
              type="button"
              onClick={() => {
                chance.value = "asked";
              }}
            >
              Its chance against perfect play
            </button>
          )}
          {chance.value === "asked" && <Progress label="Working out its chance" />}
        </>
      )}
      <Refusal why={why.value} />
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
