import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { sentence } from "../base/notices";
import { inOrder } from "../base/queue";

interface Props {
  label?: string;
  explain: () => Promise<string | undefined>;
  /** What is explained. The button comes back when this changes. */
  subject: unknown;
}

/** A button that gives way to the engine's explanation. */
export function Why({ label = "Why?", explain, subject }: Props) {
  const told = useSignal<{ subject: unknown; text: string }>();
  const text = told.value && told.value.subject === subject ? told.value.text : undefined;
  useEffect(() => {
    const shown = text ? document.querySelector<HTMLElement>(".why") : null;
    // Focus alone could show a long one from its end.
    shown?.focus({ preventScroll: true });
    shown?.scrollIntoView();
  }, [text]);
  const tell = async () => {
    told.value = { subject, text: (await explain().catch(sentence)) ?? "There is no advice yet." };
  };
  return text ? (
    <p class="said why" tabIndex={-1}>
      {text}
    </p>
  ) : (
    <button type="button" class="hint-button" onClick={() => inOrder(tell)}>
      {label}
    </button>
  );
}
