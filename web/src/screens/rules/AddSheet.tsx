// Adding to a rule that is a list: dice by tapping them, or a range by its ends.

import { useSignal } from "@preact/signals";
import { areAlike } from "../../base/dice";
import { closeSheet } from "../../base/route";
import type { DiceEntry, Field, Input } from "../../engine/generated/engine";
import { type Entries, Form, NumberField } from "../../parts/Form";
import { Key, Keypad } from "../../parts/Keypad";
import { Refusal } from "../../parts/Page";
import { Sheet } from "../../parts/Sheet";
import { Tray } from "../../parts/Tray";

export type DiceInput = Extract<Input, { kind: "dice" }>;

/** The entries as a rule file has them. */
export function written({ is_list, has_points }: DiceInput, all: DiceEntry[]): string {
  const texts = all.map(
    ({ dice, points }) => `"${dice.join("")}"${has_points ? `=${points}` : ""}`,
  );
  if (has_points) return `{${texts}}`;
  return is_list ? `[${texts}]` : (texts.at(-1) ?? '""');
}

interface Props<Kind> {
  input: Kind;
  /** Takes the rule's new value, and throws if that is refused. */
  change: (value: string) => Promise<void>;
}

export function AddSheet(props: { field: Field; change: Props<Input>["change"] }) {
  const { label, sentence, input } = props.field;
  const change = (value: string) => props.change(value).then(closeSheet);
  return (
    <Sheet title={label}>
      <p class="hint">{sentence}</p>
      {input.kind === "dice" && <DiceForm input={input} change={change} />}
      {input.kind === "ranges" && <RangeForm input={input.value} change={change} />}
    </Sheet>
  );
}

function DiceForm({ input, change }: Props<DiceInput>) {
  const tapped = useSignal<number[]>([]);
  const isOver = useSignal(false);
  const show = (dice: number[]) => {
    isOver.value = dice.length > input.most;
    tapped.value = dice.slice(0, input.most);
  };
  const add = async (entries: Entries) => {
    const [dice, points] = [tapped.value, entries.number("points") ?? 0];
    if (dice.length === 0) throw new Error("first tap the dice");
    if (input.is_list && input.value.some((other) => areAlike(other.dice, dice)))
      throw new Error("these dice are in the list already");
    if (input.has_points && points <= 0) throw new Error("give the points that these dice score");
    await change(written(input, [...input.value, { dice, points }]));
  };
  return (
    <Form submit="Done" onSubmit={add}>
      <div class="felt">
        <Tray roll={tapped.value} size={input.most} />
      </div>
      <Keypad
        onDie={(face) => show([...tapped.value, face])}
        onErase={() => show(tapped.value.slice(0, -1))}
      >
        <Key class="corner" onPress={() => show([])}>
          Clear
        </Key>
      </Keypad>
      <Refusal why={isOver.value ? `There are only ${input.most} dice.` : undefined} />
      {input.has_points && <NumberField label="Points" name="points" />}
    </Form>
  );
}

function RangeForm({ input, change }: Props<[number, number][]>) {
  const add = async (entries: Entries) => {
    const range = [entries.number("from"), entries.number("to")];
    if (range.includes(null)) throw new Error("give both ends of the range");
    if (input.some((other) => `${other}` === `${range}`))
      throw new Error("this range is in the list already");
    await change(JSON.stringify([...input, range]));
  };
  return (
    <Form submit="Done" onSubmit={add}>
      <div class="pairs">
        <NumberField label="From" name="from" />
        <NumberField label="Up to, but not" name="to" />
      </div>
    </Form>
  );
}
