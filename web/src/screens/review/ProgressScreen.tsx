import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { sentence } from "../../base/notices";
import type { HabitView, PlayerProgress } from "../../engine/generated/engine";
import { tablesGained } from "../../engine/solving";
import { Page, Refusal } from "../../parts/Page";
import { Solving } from "../../parts/Solving";
import { findProgress, type Progress } from "../../state/progress";
import { onChangeElsewhere } from "../../storage/games";
import { LossChart } from "./Chart";
import { Figures } from "./Figures";

const DEAREST_FEW = 3;

export function ProgressScreen() {
  const progress = useSignal<Progress>();
  const work = useSignal("");
  const why = useSignal<string>();
  const changes = useSignal(0);
  useEffect(
    () =>
      onChangeElsewhere(() => {
        changes.value += 1;
      }),
    [],
  );
  // Not in the queue of taps, which would have to wait for it.
  useSignalEffect(() => {
    tablesGained.value + changes.value;
    let isWanted = true;
    const goOn = (done: number, games: number) => {
      if (done % 10 === 0) work.value = `${done} of ${games}`;
      return isWanted;
    };
    findProgress(goOn).then(
      (found) => {
        if (found) [progress.value, why.value] = [found, undefined];
      },
      (cause) => {
        why.value = sentence(cause);
      },
    );
    return () => {
      isWanted = false;
    };
  });
  const { view, faults = [] } = progress.value ?? {};
  const people = view?.players.filter((player) => !player.is_program);
  return (
    <Page title="Progress" up="games">
      <Refusal why={why.value} />
      {!view && !why.value && <p class="hint">Reviewing your games: {work}</p>}
      <Solving certainty={view?.certainty} />
      {people?.length === 0 && (
        <p class="empty">
          No games with a rival yet. <a href="#/practice">Practise</a>, and your progress is shown
          here.
        </p>
      )}
      <ul class="cards">
        {people
          ?.toSorted((a, b) => b.games - a.games)
          .map((player) => (
            <Player key={player.name} player={player} isExact={view?.certainty !== "estimated"} />
          ))}
      </ul>
      {[...(people?.length ? (view?.notes ?? []) : []), ...faults].map((note) => (
        <p key={note} class="hint">
          {note}
        </p>
      ))}
    </Page>
  );
}

function Player({ player, isExact }: { player: PlayerProgress; isExact: boolean }) {
  const { name, games, losses, habits } = player;
  const figures = { Won: player.wins, "Loss a game": player.loss, "Luck a game": player.luck };
  return (
    <li class="card">
      <h2 class="account">
        <bdi>{name}</bdi>
        <span>
          {games} {games === 1 ? "game" : "games"}
        </span>
      </h2>
      <Figures figures={figures} />
      {losses.length > 1 && <LossChart player={player} isExact={isExact} />}
      {losses.length > 0 && (
        <h3>{habits.length > 0 ? "Habits, by their cost a game" : "No mistakes"}</h3>
      )}
      <Habits whose={player.name} habits={habits.slice(0, DEAREST_FEW)} />
      {habits.length > DEAREST_FEW && (
        <details class="habits">
          <summary>{habits.length - DEAREST_FEW} more</summary>
          <Habits whose={player.name} habits={habits.slice(DEAREST_FEW)} />
        </details>
      )}
    </li>
  );
}

function Habits({ whose, habits }: { whose: string; habits: HabitView[] }) {
  return habits.length === 0 ? null : (
    <ol class="habits">
      {habits.map(({ key, name, cost }) => (
        <li key={key}>
          <a href={`#/practice/drill?${new URLSearchParams({ habit: key, name: whose })}`}>
            <b>{cost.text}</b> <span>{name}</span> <span class="link">Drill</span>
          </a>
        </li>
      ))}
    </ol>
  );
}
