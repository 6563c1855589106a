import { JOKER, nameOf } from "../base/dice";
import type { SlotView } from "../engine/generated/engine";
import { Die } from "./Die";

interface Props {
  roll: number[];
  /** How many dice the roll has, or will have. */
  size: number;
  /** The places of the dice to keep, once there is a choice. */
  kept?: number[];
  onToggle?: (place: number) => void;
  /** The place of the die that is being corrected. */
  corrected?: number;
  onCorrect?: (place: number) => void;
  /** The die at each place, if the dice have names. */
  slots?: SlotView[];
}

/** The roll. Dice to keep are raised and ticked, as well as coloured. */
export function Tray({ roll, size, kept, onToggle, corrected, onCorrect, slots = [] }: Props) {
  const due = slots[roll.length];
  return (
    <>
      <ul class={slots.length > 0 ? "tray named" : "tray"} aria-label="The roll">
        {Array.from({ length: size }, (_, place) => {
          const [tapped, slot] = [roll[place], slots[place]];
          const caption = slot && (
            <small>
              <b>{slot.number}</b> {slot.name}
            </small>
          );
          if (tapped === undefined)
            return (
              <li
                key={place}
                class={place === roll.length ? "gap next" : "gap"}
                aria-hidden={!slot}
              >
                {caption}
              </li>
            );
          const face = tapped === slot?.joker ? JOKER : tapped;
          const isKept = kept?.includes(place) ?? false;
          const name = slot ? `${nameOf(face)} on die ${slot.number}` : nameOf(face);
          return (
            <li key={place} class={isKept ? "kept" : kept?.length ? "left" : undefined}>
              {onToggle ? (
                <button
                  type="button"
                  aria-label={`Keep ${name}`}
                  aria-pressed={isKept}
                  data-repeats="pick"
                  onClick={() => onToggle(place)}
                >
                  <Die face={face} />
                </button>
              ) : onCorrect ? (
                <button
                  type="button"
                  class="correctable"
                  aria-label={`${name}${isKept ? ", keep" : ""}: correct it`}
                  aria-pressed={place === corrected}
                  onClick={() => onCorrect(place)}
                >
                  <Die face={face} />
                </button>
              ) : (
                <span role="img" aria-label={isKept ? `${name}, keep` : name}>
                  <Die face={face} />
                </span>
              )}
              {caption}
            </li>
          );
        })}
      </ul>
      {slots.length > 0 && (
        <p class="unseen" aria-live="polite">
          {due && `Next: die ${due.number}, ${due.name}.`}
        </p>
      )}
    </>
  );
}
