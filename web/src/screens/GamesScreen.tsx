import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { notify, sentence } from "../base/notices";
import { queued } from "../base/queue";
import { go, openSheet, sheet } from "../base/route";
import { fault } from "../engine/module";
import { FileButton } from "../parts/Form";
import { IconButton } from "../parts/Icon";
import { Page, Refusal } from "../parts/Page";
import { ConfirmSheet } from "../parts/Sheet";
import { isBackup, restoreBackup } from "../state/backup";
import { pathOf } from "../state/game";
import { openFile, saveAsFile } from "../state/gameFiles";
import type { StoredGame } from "../storage/database";
import { allGames, deleteGame, onChangeElsewhere } from "../storage/games";

const GAMES_A_PAGE = 30;

async function take(file: File): Promise<void> {
  if (await isBackup(file)) notify(await restoreBackup(file));
  else go(pathOf(await openFile(file)));
}

export function GamesScreen() {
  const games = useSignal<StoredGame[]>();
  const listed = useSignal(GAMES_A_PAGE);
  const why = useSignal<string>();
  const reload = async () => {
    games.value = await allGames();
  };
  useEffect(() => {
    reload();
    return onChangeElsewhere(reload);
  }, []);
  const onFile = queued((file: File) =>
    take(file).catch((cause) => {
      why.value = `${file.name} could not be opened. ${sentence(cause)}`;
    }),
  );
  const doomed = games.value?.find(({ id }) => sheet.value === `delete-${id}`);
  return (
    <Page
      title="Past games"
      tools={
        <a class="chip whole" href="#/games/backup">
          <span>Install, back up</span>
        </a>
      }
    >
      {!fault.value && games.value?.some(({ summary }) => summary.scores.length > 1) && (
        <a class="row" href="#/review/progress">
          <span>
            <b>Progress</b> Wins, loss and habits over all games
          </span>
          <span class="link">See</span>
        </a>
      )}
      {!fault.value && <FileButton label="Open a game file" onFile={onFile} />}
      <Refusal why={why.value} />
      {games.value?.length === 0 && (
        <p class="empty">
          No games yet. <a href="#/game">Keep the score of one</a>, and it is listed here.
        </p>
      )}
      <ul class="cards">
        {games.value?.slice(0, listed.value).map((game) => (
          <GameCard key={game.id} game={game} />
        ))}
      </ul>
      {(games.value?.length ?? 0) > listed.value && (
        <button
          type="button"
          onClick={() => {
            listed.value += GAMES_A_PAGE;
          }}
        >
          Show older games
        </button>
      )}
      {doomed && (
        <ConfirmSheet
          title="Delete this game?"
          text={`${doomed.summary.state} A deleted game cannot be brought back.`}
          verb="Delete"
          onConfirm={() => deleteGame(doomed.id).then(reload)}
        />
      )}
    </Page>
  );
}

function GameCard({ game }: { game: StoredGame }) {
  const { scores, state, is_over, is_practice } = game.summary;
  const when = new Date(game.played).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <li class="card">
      <small>
        {when} · {game.rulesName}
        {is_practice && " · practice"}
      </small>
      <p class="final">
        {scores.map(([name, score]) => (
          <span key={name}>
            <bdi>{name}</bdi> <b>{score}</b>
          </span>
        ))}
      </p>
      <p class="hint">{state}</p>
      <div class="buttons">
        <a class="button" href={`#/${pathOf(game)}`}>
          {is_over ? "Open" : "Play on"}
        </a>
        {scores.length > 1 && (
          <a class="button" href={`#/review/${game.id}`}>
            Review
          </a>
        )}
        <button type="button" onClick={() => saveAsFile(game)}>
          Save file
        </button>
        <IconButton name="bin" label="Delete" onClick={() => openSheet(`delete-${game.id}`)} />
      </div>
    </li>
  );
}
