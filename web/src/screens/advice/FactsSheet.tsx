import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { queued } from "../../base/queue";
import { closeSheet } from "../../base/route";
import type { FactField, FactView } from "../../engine/generated/engine";
import { type Entries, Form, NumberField } from "../../parts/Form";
import { Sheet } from "../../parts/Sheet";
import { send } from "../../state/advice";

const forget = queued(async () => {
  await send({ kind: "facts", values: [] });
  closeSheet();
});

/** Every fact that these rules care about. It opens at the field with the key `first`. */
export function FactsSheet({ facts, first }: { facts: FactView[]; first: string }) {
  const [seats = [], ...others] = facts.map(({ fields }) => fields);
  const players = useSignal(Math.max(2, seats.filter(({ value }) => value !== null).length));
  const scores = seats.slice(0, players.value);
  const all = useRef<HTMLDivElement>(null);
  // Any later, it could take the focus from a field that has been tapped.
  useLayoutEffect(() => {
    const field = all.current?.querySelector<HTMLInputElement>(`[name="${first}"]`);
    field?.focus();
    field?.select();
  }, [first]);
  const submit = async (entries: Entries) => {
    const read = ({ key, value, is_switch }: FactField): [string, number | null] => {
      if (is_switch) return [key, Number(entries.text(key) !== "")];
      const number = entries.number(key);
      const isAdded = number !== null && entries.text(key).startsWith("+");
      return [key, isAdded ? (value ?? 0) + number : number];
    };
    await send({ kind: "facts", values: [...scores, ...others.flat()].map(read) });
    closeSheet();
  };
  const clear = (
    <button type="button" onClick={forget}>
      Clear
    </button>
  );
  return (
    <Sheet title="The position">
      <Form submit="Done" onSubmit={submit} beside={clear}>
        <p class="hint">Fill in the players for advice on the win. Otherwise it is for points.</p>
        <div ref={all} class="fact-fields">
          <div class="pairs">
            {scores.map(({ key, label, value }) => (
              <NumberField key={key} label={label} name={key} value={value} signed />
            ))}
          </div>
          {seats.length > 2 && (
            <div class="buttons">
              <button type="button" disabled={players.value === 2} onClick={() => players.value--}>
                One fewer
              </button>
              <button
                type="button"
                disabled={players.value === seats.length}
                onClick={() => players.value++}
              >
                Add a player
              </button>
            </div>
          )}
          <div class="pairs">
            {others.flat().map(({ key, label, value, is_switch }) =>
              is_switch ? (
                <label key={key} class="switch">
                  <span>{label}</span>
                  <input type="checkbox" name={key} defaultChecked={value === 1} />
                </label>
              ) : (
                <NumberField key={key} label={label} name={key} value={value} />
              ),
            )}
          </div>
        </div>
      </Form>
    </Sheet>
  );
}
