import type { ComponentChildren } from "preact";
import { FACES, JOKER } from "../base/dice";
import { isRepeat } from "../base/taps";
import type { SlotView } from "../engine/generated/engine";
import { Die } from "./Die";
import { Icon } from "./Icon";

interface KeyProps {
  onPress: () => void;
  label?: string;
  class?: string;
  disabled?: boolean;
  /** Whether fast taps on it all count. */
  repeats?: boolean;
  children: ComponentChildren;
}

/** A touch counts as it lands: browsers send no click when two thumbs overlap, or one slides. */
export function Key({ onPress, label, repeats, ...rest }: KeyProps) {
  return (
    <button
      type="button"
      aria-label={label}
      data-repeats={repeats ? "key" : undefined}
      onTouchStart={() => {
        // Enter now belongs to the screen, and not to the button that had the focus.
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
        if (!rest.disabled) onPress();
      }}
      onTouchEnd={(event) => event.preventDefault()}
      onContextMenu={(event) => event.preventDefault()}
      onClick={onPress}
      {...rest}
    />
  );
}

interface Props {
  /** A repeat may add to a roll, but nobody rolls again so soon. */
  onDie: (face: number, isRepeat: boolean) => void;
  onErase: () => void;
  /** The die that is to be tapped next, if the dice have names. */
  due?: SlotView;
  /** The key in the corner. */
  children: ComponentChildren;
}

export function Keypad({ onDie, onErase, due, children }: Props) {
  const joker = due?.joker;
  return (
    <fieldset class="keypad faces" aria-label="Dice faces">
      {FACES.map((face) => (
        <Key
          key={face}
          class="face"
          label={face === joker ? "joker" : `${face}`}
          disabled={due?.never.includes(face)}
          repeats
          onPress={() => onDie(face, isRepeat())}
        >
          <Die face={face === joker ? JOKER : face} />
        </Key>
      ))}
      <Key class="erase" label="Take back a die" repeats onPress={onErase}>
        <Icon name="erase" />
      </Key>
      {children}
    </fieldset>
  );
}
