import { useRef } from "preact/hooks";
import type { Certainty } from "../engine/generated/engine";
import { isInterim, percentSolved } from "../engine/solving";

interface Props {
  certainty: Certainty | null | undefined;
  /** Until this changes, the mark's line is held open, so that nothing moves under a finger. */
  subject?: string;
}

/** Marks figures that are provisional, and shows how far the solve has come. */
export function Solving({ certainty, subject }: Props) {
  const marked = useRef<string | undefined>(undefined);
  if (certainty === "provisional") {
    marked.current = subject;
    return <Progress label="Provisional" />;
  }
  if (marked.current !== subject) marked.current = undefined;
  return marked.current === undefined ? null : <p class="certainty">&nbsp;</p>;
}

export function Progress({
  label,
  percent = percentSolved.value,
}: {
  label: string;
  percent?: number;
}) {
  const work = percent === percentSolved.value && isInterim.value ? "preparing" : "solving";
  return (
    <p class="certainty">
      <b>{label}</b>
      {percent !== undefined && (
        <>
          <progress max={100} value={percent} aria-label="Solving the rules" />
          <span aria-hidden="true">
            {work}, {percent}%
          </span>
        </>
      )}
    </p>
  );
}
