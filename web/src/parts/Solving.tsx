import type { Certainty } from "../engine/generated/engine";
import { isInterim, percentSolved } from "../engine/solving";

/** Marks figures that are provisional, and shows how far the solve has come. */
export function Solving({ certainty }: { certainty: Certainty | null | undefined }) {
  if (certainty !== "provisional") return null;
  return <Progress label="Provisional" />;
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
