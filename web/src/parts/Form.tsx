import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { sentence } from "../base/notices";
import { wholeNumber } from "../base/numbers";
import { inOrder } from "../base/queue";
import { Refusal } from "./Page";

/** What was entered in a form, by the names of its fields. */
export class Entries {
  constructor(private data: FormData) {}

  text(name: string): string {
    return String(this.data.get(name) ?? "").trim();
  }

  /** Null for a field that is empty or absent. */
  number(name: string): number | null {
    const text = this.text(name);
    const number = text === "" ? null : wholeNumber(text);
    if (number === undefined)
      throw new Error(`“${text}” is not a whole number of up to nine digits`);
    return number;
  }

  count(name: string): number | null {
    const count = this.number(name);
    if (count !== null && count < 0) throw new Error(`a count cannot be ${count}`);
    return count;
  }
}

interface Props {
  submit: string;
  /** What it throws is shown as the reason for a refusal. */
  onSubmit: (entries: Entries) => Promise<void>;
  beside?: ComponentChildren;
  children: ComponentChildren;
}

export function Form({ submit, onSubmit, beside, children }: Props) {
  const why = useSignal<string>();
  const isBusy = useRef(false);
  const buttons = useRef<HTMLDivElement>(null);
  // A refusal pushes the buttons down, and in a long form off the screen.
  useEffect(() => {
    if (why.value) buttons.current?.scrollIntoView({ block: "nearest" });
  }, [why.value]);
  const send = (form: HTMLFormElement) => {
    if (isBusy.current) return;
    const entries = new Entries(new FormData(form));
    [isBusy.current, why.value] = [true, undefined];
    inOrder(async () => {
      await onSubmit(entries).catch((cause) => {
        why.value = sentence(cause);
      });
      isBusy.current = false;
    });
  };
  return (
    <form
      autocomplete="off"
      onSubmit={(event) => {
        event.preventDefault();
        send(event.currentTarget);
      }}
    >
      {children}
      <Refusal why={why.value} />
      <div ref={buttons} class="buttons">
        {beside}
        <button type="submit" class="primary">
          {submit}
        </button>
      </div>
    </form>
  );
}

interface NumberProps {
  label: string;
  name: string;
  value?: number | string | null;
  placeholder?: string;
  /** Phones' number pads have no minus, so a number that can be negative gets a button for it. */
  signed?: boolean;
}

export function NumberField({ label, name, value, placeholder, signed }: NumberProps) {
  const input = useRef<HTMLInputElement>(null);
  const negate = () => {
    const field = input.current;
    if (field) field.value = field.value.startsWith("-") ? field.value.slice(1) : `-${field.value}`;
    field?.focus();
  };
  return (
    <div class="number-field">
      <label>
        <span>{label}</span>
        <input
          ref={input}
          name={name}
          inputMode="numeric"
          placeholder={placeholder}
          defaultValue={String(value ?? "")}
          onClick={(event) => event.currentTarget.select()}
        />
      </label>
      {signed && (
        <button type="button" aria-label={`${label}: change the sign`} onClick={negate}>
          ±
        </button>
      )}
    </div>
  );
}

export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => void }) {
  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) onFile(file);
    input.value = "";
  };
  return (
    <label class="button file">
      {label}
      <input type="file" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}
