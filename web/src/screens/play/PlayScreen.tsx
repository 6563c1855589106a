import { useEffect } from "preact/hooks";
import { sentence } from "../../base/notices";
import { inOrder, queued } from "../../base/queue";
import { openSheet } from "../../base/route";
import { ask } from "../../engine/ask";
import type { View } from "../../engine/generated/engine";
import { Alternatives, Remarks } from "../../parts/Alternatives";
import { Dice } from "../../parts/Die";
import { useKeys, useRefresh, useWakeLock } from "../../parts/hooks";
import { IconButton } from "../../parts/Icon";
import { Page, Refusal } from "../../parts/Page";
import { Solving } from "../../parts/Solving";
import { Tray } from "../../parts/Tray";
import { Why } from "../../parts/Why";
import * as entry from "../../state/entry";
import { open, refusal, send, shown } from "../../state/game";
import { onChangeElsewhere } from "../../storage/games";
import { Controls, entersTotal, onKey } from "./Controls";
import { GameSheets } from "./GameSheets";
import { Scoreboard, stakeOf } from "./Scoreboard";

const undo = queued(() => send({ kind: "undo" }));
const togglePick = queued(entry.togglePick);

export function PlayScreen({ id }: { id: string }) {
  useRefresh(() => open(id));
  useEffect(() => onChangeElsewhere((changed) => changed === id && inOrder(() => open(id))), [id]);
  useKeys(onKey);
  useWakeLock();
  if (shown.value?.game.id !== id) {
    return (
      <Page title="Game" up="games">
        <Refusal why={refusal.value} />
      </Page>
    );
  }
  const { game, view, said, isSaved } = shown.value;
  const answer = entry.advice.value;
  const tools = (
    <>
      {view.dice_needed && !entersTotal(view) && (
        <span class="needed">
          {view.dice_needed.length > 0 ? (
            <>
              needs <Dice faces={view.dice_needed} />
            </>
          ) : (
            "qualified"
          )}
        </span>
      )}
      {!isSaved && <span class="unsaved">Not saved</span>}
      <IconButton name="undo" label="Undo" disabled={!view.possible.undo} onClick={undo} />
      <IconButton name="menu" label="Game menu" onClick={() => openSheet("menu")} />
    </>
  );
  return (
    <Page title={view.countdown ?? game.rulesName} layout="table" tools={tools}>
      <Scoreboard view={view} />
      <section class={entersTotal(view) ? "felt compact totals" : "felt compact"}>
        <OnTheTable view={view} />
        <div aria-live="polite" aria-atomic="true">
          {answer && <p class="unseen">{view.prompt}</p>}
          <p class="line" data-answer={answer?.certainty}>
            {entry.headline.value ?? view.prompt}
          </p>
        </div>
        <Solving
          certainty={view.is_provisional ? "provisional" : (answer?.certainty ?? view.certainty)}
          subject={game.record}
        />
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="details" aria-label="Details" tabIndex={0}>
        <Refusal why={refusal.value} />
        {view.no_advice && <p class="remark">{sentence(view.no_advice)}</p>}
        <div role="log">
          {said.map((text, at) => (
            <p key={`${game.record.length}-${at}`} class="said">
              {text}
            </p>
          ))}
        </div>
        {view.possible.as_advised && !answer && (
          <button
            type="button"
            class="hint-button"
            onClick={() => {
              entry.isHinted.value = true;
            }}
          >
            Show the advice
          </button>
        )}
        {(answer || view.can_look_back) && (
          <Why
            label={answer ? undefined : "Why, on my last choice?"}
            explain={() => ask((engine) => engine.whyPlayed(game.record, Boolean(answer)))}
            subject={answer ?? view}
          />
        )}
        {view.sides.map(
          ({ name, dice }, at) =>
            at > 0 &&
            dice && (
              <p key={name} class="remark">
                {name}'s dice: {dice}.
              </p>
            ),
        )}
        {answer && <Remarks answer={answer} />}
        {answer && (
          <Alternatives
            answer={answer}
            chosen={entry.favoured.value}
            onChoose={entry.pickAlternative}
          />
        )}
      </section>
      <Controls game={game} view={view} />
      <GameSheets game={game} view={view} />
    </Page>
  );
}

function OnTheTable({ view }: { view: View }) {
  const { awaits } = view;
  if (entersTotal(view)) {
    // Against par, a turn's result is not the sum of its dice.
    const result = stakeOf(view) === "lives" ? "Lives taken, or − lost" : "Gain, or − loss";
    const asked = view.has_losses ? result : `${view.roller}'s total`;
    return (
      <output class="typed" aria-label="The turn's total">
        {entry.typed.value || <span class="placeholder">{asked}</span>}
      </output>
    );
  }
  if (awaits.kind === "choice") {
    const roll = entry.roll.value;
    return (
      <Tray
        roll={roll}
        size={roll.length}
        kept={entry.picked.value}
        slots={view.slots}
        onToggle={view.moves.length > 0 ? togglePick : undefined}
      />
    );
  }
  return "dice" in awaits ? (
    <Tray roll={entry.tapped.value} size={awaits.dice} slots={view.slots} />
  ) : null;
}
