import type { MoveView } from "../engine/generated/engine";

interface Props {
  /** Those that are legal with the dice that are picked, and how many dice that is. */
  moves: MoveView[];
  picked: number;
  cannotFinish: string;
  /** The action that stands out. */
  favoured?: string;
  onAct: (action: string) => void;
}

const PROMPTS = [
  "Tap the dice to keep.",
  "That die cannot be kept alone.",
  "Those dice cannot be kept together.",
];

/** A button for each thing that can be done with the picked dice. */
export function Moves({ moves, picked, cannotFinish, favoured, onAct }: Props) {
  if (moves.length === 0) return <p class="prompt">{PROMPTS[Math.min(picked, 2)]}</p>;
  const actions = moves.map(({ action }) => action);
  // These two keep their places, whichever of them is legal.
  const fixed = actions.includes("roll") || actions.includes("bank") ? ["roll", "bank"] : [];
  const button = (action: string) => {
    const label = moves.find((move) => move.action === action)?.button;
    return (
      <button
        key={action}
        type="button"
        class={favoured === action ? "primary" : undefined}
        disabled={!label}
        onClick={() => onAct(action)}
      >
        {label ?? (action === "roll" ? "Cannot roll on" : cannotFinish)}
      </button>
    );
  };
  return <>{[...new Set([...fixed, ...actions])].map(button)}</>;
}
