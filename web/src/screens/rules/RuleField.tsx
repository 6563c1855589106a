// One rule key, drawn from its kind in the schema.

import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { FACES } from "../../base/dice";
import { grouped, wholeNumber } from "../../base/numbers";
import { openSheet } from "../../base/route";
import type { Field, Input } from "../../engine/generated/engine";
import { Dice, Die } from "../../parts/Die";
import { IconButton } from "../../parts/Icon";
import { Refusal } from "../../parts/Page";
import { type DiceInput, written } from "./AddSheet";

interface Props {
  field: Field;
  why: string | undefined;
  /** Takes the new value as a rule file would have it, and ends once it is taken or refused. */
  onChange: (value: string) => Promise<void>;
}

export function RuleField({ field, why, onChange }: Props) {
  const { key, label, sentence, unused, notes, input } = field;
  const verb = input.kind === "dice" && !input.is_list ? "Set" : "Add";
  return (
    <div class="rule">
      <div class="about">
        <b>{label}</b>
        <small id={`about-${key}`}>
          {sentence} {unused && <i>{unused}</i>}
        </small>
      </div>
      {(input.kind === "ranges" || input.kind === "dice") && (
        <button
          type="button"
          aria-label={`${label}: ${verb.toLowerCase()}`}
          onClick={() => openSheet(`add-${key}`)}
        >
          {verb}
        </button>
      )}
      <Control label={label} about={`about-${key}`} input={input} onChange={onChange} />
      <Refusal why={why} />
      {notes.map((note) => (
        <Refusal key={note} why={note} />
      ))}
    </div>
  );
}

interface ControlProps<Kind = Input> {
  label: string;
  about: string;
  input: Kind;
  onChange: Props["onChange"];
}

function Control({ label, about, input, onChange }: ControlProps) {
  const named = { "aria-label": label, "aria-describedby": about };
  switch (input.kind) {
    case "switch":
      return (
        <input
          type="checkbox"
          {...named}
          checked={input.value}
          onChange={(event) => onChange(`${event.currentTarget.checked}`)}
        />
      );
    case "word":
      return (
        <select
          {...named}
          value={input.value}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          {input.choices.map(([word, meaning]) => (
            <option key={word} value={word}>
              {meaning}
            </option>
          ))}
        </select>
      );
    case "by_face":
      return <ByFace label={label} about={about} input={input} onChange={onChange} />;
    case "number":
      return (
        <Typed
          {...named}
          value={`${input.value}`}
          mode={input.least < 0 ? "text" : "numeric"}
          onChange={onChange}
        />
      );
    case "ranges":
      return <Ranges label={label} about={about} input={input} onChange={onChange} />;
    case "dice":
      return <DiceList label={label} about={about} input={input} onChange={onChange} />;
    case "text":
      return <Typed {...named} class="wide" value={input.value} mode="text" onChange={onChange} />;
  }
}

interface TypedProps {
  "aria-label": string;
  class?: string;
  value: string;
  mode: "numeric" | "text";
  onChange: Props["onChange"];
}

/** Keeps what is being typed while the rules are drawn again, and then shows what they hold. */
function Typed({ value, mode, onChange, ...rest }: TypedProps) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = input.current.defaultValue = value;
  }, [value]);
  const send = async (box: HTMLInputElement) => {
    const typed = box.value;
    const text = typed.trim();
    await onChange(mode === "numeric" ? `${wholeNumber(text || "0") ?? text}` : text);
    if (box.value === typed) box.value = box.defaultValue;
  };
  return (
    <input
      ref={input}
      {...rest}
      inputMode={mode}
      autocomplete="off"
      onClick={(event) => mode === "numeric" && event.currentTarget.select()}
      onChange={(event) => send(event.currentTarget)}
    />
  );
}

function ByFace({ label, input, onChange }: ControlProps<Extract<Input, { kind: "by_face" }>>) {
  const wantsFaces = useSignal(false);
  const { times, takes_multiples } = input;
  const isFlat = takes_multiples && !times && !wantsFaces.value && new Set(input.value).size === 1;
  const multiples = [...new Set([2, 3, 4, 8, times || 2])].sort((a, b) => a - b);
  const faces = useRef<HTMLDivElement>(null);
  // Every box is read, since the engine may not yet have answered a change to the one before.
  const changeFaces = () => {
    const texts = [...(faces.current?.querySelectorAll("input") ?? [])].map(
      (box) => box.value.trim() || "0",
    );
    return onChange(JSON.stringify(texts.map((text) => wholeNumber(text) ?? text)));
  };
  const pattern = (choice: string) => {
    wantsFaces.value = choice === "faces";
    if (choice === "faces") onChange(JSON.stringify(input.value));
    else onChange(choice === "flat" ? `${Math.max(...input.value)}` : choice);
  };
  return (
    <>
      {isFlat && (
        <Typed aria-label={label} value={`${input.value[0]}`} mode="numeric" onChange={onChange} />
      )}
      {takes_multiples && (
        <select
          aria-label={`${label}: how it scores`}
          value={times ? `${times}T` : isFlat ? "flat" : "faces"}
          onChange={(event) => pattern(event.currentTarget.value)}
        >
          <option value="flat">The same for every face</option>
          <option value="faces">By face</option>
          {multiples.map((multiple) => (
            <option key={multiple} value={`${multiple}T`}>
              {multiple} times the three of a kind
            </option>
          ))}
        </select>
      )}
      {!isFlat && (
        <div class="by-face" ref={faces}>
          {FACES.map((face) => (
            <div key={face}>
              <Die face={face} />
              <Typed
                aria-label={`${label}: ${face}s`}
                value={`${input.value[face - 1]}`}
                mode="numeric"
                onChange={changeFaces}
              />
            </div>
          ))}
        </div>
      )}
    </>
  );
}

function DiceList({ label, input, onChange }: ControlProps<DiceInput>) {
  return input.value.map(({ dice, points }, at) => (
    <div key={`${dice}`} class="range">
      <Dice faces={dice} />
      <b>{input.has_points && grouped(points)}</b>
      <IconButton
        name="close"
        label={`${label}: remove ${dice.join(" ")}`}
        onClick={() => onChange(written(input, input.value.toSpliced(at, 1)))}
      />
    </div>
  ));
}

function Ranges({ label, input, onChange }: ControlProps<Extract<Input, { kind: "ranges" }>>) {
  const change = (ranges: (number | string)[][]) => onChange(JSON.stringify(ranges));
  return (
    <>
      {input.value.map((range, at) => (
        <div key={at} class="range">
          {["from", "up to"].map((end, side) => (
            <Fragment key={end}>
              {side > 0 && <span aria-hidden="true">{end}</span>}
              <Typed
                aria-label={`${label} ${at + 1}: ${end}`}
                value={`${range[side]}`}
                mode="numeric"
                onChange={(text) => change(moved(input.value, at, side, wholeNumber(text) ?? text))}
              />
            </Fragment>
          ))}
          <IconButton
            name="close"
            label={`${label}: remove ${at + 1}`}
            onClick={() => change(input.value.toSpliced(at, 1))}
          />
        </div>
      ))}
    </>
  );
}

/** The ranges with one end moved. A start that passes its end takes the range along. */
function moved(ranges: [number, number][], at: number, side: number, end: number | string) {
  return ranges.map(([low, high], place) => {
    if (place !== at) return [low, high];
    if (side === 1) return [low, end];
    return [end, typeof end === "number" && end >= high ? end + high - low : high];
  });
}
