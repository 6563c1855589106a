import { useEffect } from "preact/hooks";
import { sentence } from "../../base/notices";
import { grouped } from "../../base/numbers";
import { inOrder, queued } from "../../base/queue";
import { go, openSheet, sheet } from "../../base/route";
import { Page, Refusal } from "../../parts/Page";
import { Progress } from "../../parts/Solving";
import { startGame } from "../../state/game";
import * as tavern from "../../state/tavern";
import { BadgePicker, BagSheet, Slots, titleOf } from "./Pickers";

const change = queued(tavern.change);
const setSlot = queued((key: "dice" | "their_dice", slot: number, name: string) =>
  tavern.change({ [key]: tavern.view.value?.[key].with(slot, name).join() }),
);

const begin = queued(async (then: () => unknown) => {
  tavern.stopChoosing();
  await tavern.takeTable().then(then, (cause) => {
    tavern.refusal.value = sentence(cause);
  });
});

function play(): Promise<void> {
  return startGame(["Player", "Opponent"].map((name) => ({ name, members: [] })));
}

export function TavernScreen() {
  useEffect(() => {
    inOrder(tavern.loadCatalogue);
    return tavern.stopChoosing;
  }, []);
  const setup = tavern.setup.value;
  const view = tavern.view.value;
  const { dice, badges } = tavern.bag.value;
  const owned = Object.entries(dice).map(([name, count]) => `${count} × ${titleOf(name)}`);
  if (badges.length > 0) owned.push(badges.length === 1 ? "1 badge" : `${badges.length} badges`);
  return (
    <Page title="Kingdom Come" up="rules">
      {tavern.catalogue.value && view && (
        <>
          <label>
            <span>The table</span>
            <select
              value={setup.table}
              onChange={(event) => change({ table: event.currentTarget.value })}
            >
              {tavern.catalogue.value.tables.map(({ name, target, tier }) => (
                <option key={name} value={name}>
                  {name}: {grouped(target)}
                  {`, ${tier ?? "no"} badges`}
                </option>
              ))}
            </select>
          </label>
          <details class="card kit">
            <summary>The opponent's dice{view.badges.length > 0 && " and badge"}</summary>
            <Slots
              whose="Their"
              dice={view.their_dice}
              onChange={(...die) => setSlot("their_dice", ...die)}
            />
            <BadgePicker
              label="Their badge"
              badge={setup.their_badge}
              onChange={(their_badge) => change({ their_badge })}
            />
          </details>
          <button type="button" class="row" onClick={() => openSheet("bag")}>
            <span>
              <b>My bag</b>
              <small>{owned.join(", ") || "Only ordinary dice so far"}</small>
            </span>
            <span class="link">Change</span>
          </button>
          <BestSix />
          {tavern.ownSix.value && (
            <button type="button" onClick={() => inOrder(tavern.undoChoice)}>
              Undo: back to my own six
            </button>
          )}
          <section class="card kit">
            <h2>My six, slot by slot</h2>
            <Slots whose="My" dice={view.dice} onChange={(...die) => setSlot("dice", ...die)} />
            <BadgePicker
              label="My badge"
              badge={setup.badge}
              onChange={(badge) => change({ badge })}
            />
          </section>
          <div class="dock">
            <Refusal why={tavern.refusal.value} />
            <div class="buttons">
              <button type="button" onClick={() => begin(() => go("practice/new"))}>
                Practise
              </button>
              <button type="button" class="primary" onClick={() => begin(play)}>
                Play this table
              </button>
            </div>
          </div>
        </>
      )}
      {sheet.value === "bag" && <BagSheet />}
    </Page>
  );
}

function BestSix() {
  const [selection, percent] = [tavern.selection.value, tavern.percentChosen.value];
  const setup = tavern.setup.value;
  if (percent !== undefined) {
    return (
      <div class="row">
        <Progress label="Trying your dice" percent={percent} />
        <button type="button" onClick={tavern.stopChoosing}>
          Stop
        </button>
      </div>
    );
  }
  if (!selection) {
    return (
      <button type="button" onClick={() => inOrder(() => void tavern.choose())}>
        Find my best six
      </button>
    );
  }
  return (
    <section aria-live="polite">
      <h2>The best six</h2>
      <ul class="options">
        {selection.sets.map(({ dice, badge, title, chance, points, farkle_rate }) => (
          <li key={title}>
            <button
              type="button"
              class="option"
              aria-pressed={dice === setup.dice && badge === setup.badge}
              onClick={() => inOrder(() => tavern.takeSix({ dice, badge }))}
            >
              <b>{title}</b>
              <small>
                {chance} to win, {points} points a turn, {farkle_rate} farkles
              </small>
            </button>
          </li>
        ))}
      </ul>
      <p class="hint">{selection.coverage}</p>
    </section>
  );
}
