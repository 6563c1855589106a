import { useSignal } from "@preact/signals";
import { sentence } from "../../base/notices";
import { ask } from "../../engine/ask";
import type { MistakeView, PlayerView, ReviewView } from "../../engine/generated/engine";
import { want } from "../../engine/solving";
import { Dice } from "../../parts/Die";
import { useRefresh } from "../../parts/hooks";
import { Page, Refusal } from "../../parts/Page";
import { Progress } from "../../parts/Solving";
import { loadGame } from "../../storage/games";
import { Chart, Swatch } from "./Chart";
import { Figures } from "./Figures";

export function ReviewScreen({ id }: { id: string }) {
  const review = useSignal<ReviewView | null>(null);
  const why = useSignal<string>();
  useRefresh(async () => {
    try {
      const game = await loadGame(id);
      if (!game) throw new Error("this game is not on this device");
      const reviewed = await ask((engine) => engine.review(game.record));
      review.value = reviewed.review;
      want(reviewed.wanted);
    } catch (cause) {
      why.value = sentence(cause);
    }
  });
  const view = review.value;
  return (
    <Page title="Review" up="games">
      <Refusal why={why.value} />
      {!view && !why.value && <Progress label="Working out the review" />}
      {view && (
        <>
          <Chart view={view} />
          {view.reckoning && <p>{view.reckoning}</p>}
          {view.notes.map((note) => (
            <p key={note} class="hint">
              {note}
            </p>
          ))}
          <ul class="cards">
            {view.players.map((player, side) => (
              <Account key={player.name} player={player} side={side} />
            ))}
          </ul>
        </>
      )}
    </Page>
  );
}

function Account({ player, side }: { player: PlayerView; side: number }) {
  const figures = {
    Luck: player.luck,
    Loss: player.loss,
    "Mean turn": player.mean_turn,
    Farkles: player.farkle_rate,
  };
  return (
    <li class="card">
      <h2 class="account">
        <Swatch side={side} /> <bdi>{player.name}</bdi> <span>{player.score}</span>
      </h2>
      <Figures figures={figures} />
      {player.choices > 0 && (
        <h3>
          {player.mistake_count === 0 ? "No mistakes" : `Mistakes: ${player.mistake_count}`} in{" "}
          {player.choices} {player.choices === 1 ? "choice" : "choices"}
          {player.mistakes.length < player.mistake_count && ". The worst:"}
        </h3>
      )}
      <ol class="mistakes">
        {player.mistakes.map((mistake, at) => (
          <Mistake key={at} mistake={mistake} />
        ))}
      </ol>
    </li>
  );
}

function Mistake({ mistake }: { mistake: MistakeView }) {
  return (
    <li>
      <p class="head">
        {mistake.roll ? <Dice faces={mistake.roll} /> : <span>An offer</span>}
        <b>cost {mistake.cost.text}</b>
      </p>
      <small>
        Turn {mistake.turn}
        {mistake.member && `, ${mistake.member}`}, {mistake.scores}, with {mistake.turn_total} aside
      </small>
      <p>Played: {mistake.played}</p>
      <p>
        Better: <b>{mistake.better}</b>
      </p>
    </li>
  );
}
