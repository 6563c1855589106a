// Picking dice and badges by their names in the game.

import { queued } from "../../base/queue";
import { Sheet } from "../../parts/Sheet";
import { addToBag, bag, catalogue, ownBadge, view } from "../../state/tavern";

const GAMES = [
  [2, "Kingdom Come II"],
  [1, "The first game"],
] as const;

const USES = ["always", "once a game", "twice a game", "three times a game"];

const add = queued(addToBag);
const own = queued(ownBadge);

export function titleOf(name: string): string {
  return catalogue.value?.dice.find((die) => die.name === name)?.title ?? name;
}

function DieOptions() {
  return GAMES.map(([game, label]) => (
    <optgroup key={game} label={label}>
      {catalogue.value?.dice
        .filter((die) => die.game === game)
        .map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
    </optgroup>
  ));
}

/** One player's six slots. */
export function Slots({
  whose,
  dice,
  onChange,
}: {
  whose: string;
  dice: string[];
  onChange: (slot: number, name: string) => void;
}) {
  return (
    <div class="pairs">
      {dice.map((name, slot) => (
        <label key={slot} class="slot">
          <b>{slot + 1}</b>
          <select
            aria-label={`${whose} die ${slot + 1}`}
            value={name}
            onChange={(event) => onChange(slot, event.currentTarget.value)}
          >
            <DieOptions />
          </select>
        </label>
      ))}
    </div>
  );
}

export function BadgePicker({
  label,
  badge,
  onChange,
}: {
  label: string;
  badge: string;
  onChange: (name: string) => void;
}) {
  const badges =
    catalogue.value?.badges.filter(({ name }) => view.value?.badges.includes(name)) ?? [];
  if (badges.length === 0) return <p class="hint no-badge">This table allows no badge.</p>;
  return (
    <label>
      <span>{label}</span>
      <select value={badge} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="">None</option>
        {badges.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <small class="effect">{badges.find(({ name }) => name === badge)?.effect}</small>
    </label>
  );
}

export function BagSheet() {
  return (
    <Sheet title="My bag">
      <p class="hint">Ordinary dice are always to spare. The bag is saved on this device.</p>
      <ul class="bag">
        {Object.entries(bag.value.dice).map(([name, count]) => (
          <li key={name}>
            <span>{titleOf(name)}</span>
            <button
              type="button"
              aria-label={`One ${titleOf(name)} fewer`}
              onClick={() => add(name, -1)}
            >
              −
            </button>
            <b>{count}</b>
            <button
              type="button"
              aria-label={`One ${titleOf(name)} more`}
              disabled={count === view.value?.dice.length}
              data-repeats={name}
              onClick={() => add(name, 1)}
            >
              +
            </button>
          </li>
        ))}
      </ul>
      <select
        aria-label="Add a die"
        onChange={({ currentTarget }) => {
          add(currentTarget.value, 1);
          currentTarget.value = "";
        }}
      >
        <option value="">Add a die…</option>
        <DieOptions />
      </select>
      <details>
        <summary>My badges</summary>
        {catalogue.value?.badges.map(({ name, title, effect, tier, uses }) => (
          <label key={name} class="switch">
            <span>
              {title} <small class="effect">{`${effect} (${tier}, ${USES[uses]})`}</small>
            </span>
            <input
              type="checkbox"
              checked={bag.value.badges.includes(name)}
              onChange={(event) => own(name, event.currentTarget.checked)}
            />
          </label>
        ))}
      </details>
    </Sheet>
  );
}
