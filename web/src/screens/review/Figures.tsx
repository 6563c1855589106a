import type { Figure } from "../../engine/generated/engine";

/** A player's figures by their labels, without those that are missing. */
export function Figures({ figures }: { figures: Record<string, Figure | null | undefined> }) {
  return (
    <dl class="figures">
      {Object.entries(figures).map(
        ([label, figure]) =>
          figure && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{figure.text}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
