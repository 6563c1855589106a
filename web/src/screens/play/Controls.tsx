// The keys and buttons under a game, for whatever it awaits.

import { FACES } from "../../base/dice";
import { inOrder, queued } from "../../base/queue";
import type { View } from "../../engine/generated/engine";
import { Icon } from "../../parts/Icon";
import { Key, Keypad } from "../../parts/Keypad";
import { Moves } from "../../parts/Moves";
import * as entry from "../../state/entry";
import { send, shown } from "../../state/game";
import type { StoredGame } from "../../storage/database";

const act = queued(entry.act);
const tapDie = queued(entry.tapDie);
const eraseDie = queued(entry.eraseDie);
const typeKey = queued(entry.typeKey);
const enterTotal = queued(entry.enterTotal);
const farkle = queued(entry.farkle);
const noteBadge = queued(
  () => shown.value?.view.possible.badge && send({ kind: "line", text: "badge" }),
);
const rematch = queued(() => shown.value?.view.possible.rematch && send({ kind: "rematch" }));
const leaveDice = queued(
  (dice: number) => shown.value?.view.possible.dice_left && send({ kind: "dice_left", dice }),
);

export function entersTotal(view: View): boolean {
  return entry.prefersTotals(view) && view.possible.total && view.awaits.kind !== "choice";
}

/** The key's meaning is settled in its turn, since the keys before it may change the game. */
export function onKey(key: string): boolean {
  if (!/^([-0-9bcfhrtu]|enter|backspace)$/.test(key)) return false;
  inOrder(() => {
    const view = shown.value?.view;
    if (!view) return;
    const isTotal = entersTotal(view);
    if (key === "u") return send({ kind: "undo" });
    if (key === "f") return view.possible.farkle && entry.farkle();
    if (key === "t") return entry.preferTotals(!entry.prefersTotals(view));
    if (key === "b" || key === "r") return entry.act(key === "b" ? "bank" : "roll");
    if (key === "enter") return isTotal && entry.typed.value ? entry.enterTotal() : entry.playOn();
    if (key === "h") entry.isHinted.value = true;
    else if (key === "c") entry.typeKey("clear");
    else if (isTotal) entry.typeKey(key === "backspace" ? "erase" : key);
    else if (key === "backspace") return view.seed === null && entry.eraseDie();
    else if (view.possible.dice_left && key !== "-")
      return send({ kind: "dice_left", dice: Number(key) });
    else if (FACES.includes(Number(key)))
      return view.seed === null ? entry.tapDie(Number(key)) : entry.pickFace(Number(key));
  });
  return true;
}

export function Controls({ game, view }: { game: StoredGame; view: View }) {
  if (view.awaits.kind === "nothing") {
    return (
      <div class="actions last">
        {view.sides.length > 1 && (
          <a class="button" href={`#/review/${game.id}`}>
            Review
          </a>
        )}
        <a class="button" href={view.seed === null ? "#/game/new" : "#/practice/new"}>
          New game
        </a>
        <button type="button" class="primary" onClick={rematch}>
          Rematch
        </button>
      </div>
    );
  }
  if (view.awaits.kind === "dice_left") return <DiceLeft most={view.awaits.most} />;
  return (
    <>
      <div class={view.seed === null ? "actions" : "actions last"}>
        <Actions view={view} />
      </div>
      {view.seed !== null ? null : entersTotal(view) ? (
        <NumberPad view={view} />
      ) : (
        <Keypad onDie={tapDie} onErase={eraseDie} due={entry.dueDie.value}>
          {view.possible.farkle && (
            <Key class="corner" onPress={farkle}>
              Farkle
            </Key>
          )}
        </Keypad>
      )}
    </>
  );
}

function Actions({ view }: { view: View }) {
  const { possible } = view;
  if (view.moves.length > 0) {
    return (
      <Moves
        moves={entry.moves.value}
        picked={entry.picked.value.length}
        cannotFinish={view.cannot_finish}
        favoured={entry.favoured.value?.action}
        onAct={act}
      />
    );
  }
  if (!possible.total) return null;
  const mode = (label: string, isTotals: boolean) => (
    <button
      type="button"
      aria-pressed={entry.prefersTotals(view) === isTotals}
      onClick={() => inOrder(() => entry.preferTotals(isTotals))}
    >
      {label}
    </button>
  );
  return (
    <>
      <fieldset class="segments" aria-label="Enter the turn">
        {mode("By its dice", false)}
        {mode("By its total", true)}
      </fieldset>
      {possible.badge && entersTotal(view) && (
        <button type="button" class="narrow" onClick={noteBadge}>
          Used the badge
        </button>
      )}
    </>
  );
}

function NumberPad({ view }: { view: View }) {
  return (
    <fieldset class="keypad numbers" aria-label="Digits">
      {["1", "2", "3", "4", "5", "6", "7", "8", "9", view.has_losses ? "-" : "00", "0"].map(
        (key) => (
          <Key
            key={key}
            label={key === "-" ? "Change the sign" : undefined}
            repeats
            onPress={() => typeKey(key)}
          >
            {key === "-" ? "±" : key}
          </Key>
        ),
      )}
      <Key label="Erase a digit" repeats onPress={() => typeKey("erase")}>
        <Icon name="erase" />
      </Key>
      {view.possible.farkle && (
        <Key class="upper" onPress={farkle}>
          Farkle
        </Key>
      )}
      <Key class="clear" onPress={() => typeKey("clear")}>
        Clear
      </Key>
      <Key class="lower primary" onPress={enterTotal}>
        {view.enter_result}
      </Key>
    </fieldset>
  );
}

function DiceLeft({ most }: { most: number }) {
  return (
    <fieldset class="keypad left" aria-label="Dice left unrolled">
      {FACES.slice(0, most).map((dice) => (
        <Key key={dice} onPress={() => leaveDice(dice)}>
          {dice} left
        </Key>
      ))}
      <Key onPress={() => leaveDice(0)}>Hot dice</Key>
    </fieldset>
  );
}
