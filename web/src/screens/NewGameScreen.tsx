import { signal, useSignal, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { inOrder } from "../base/queue";
import { go } from "../base/route";
import { ask } from "../engine/ask";
import type { LevelView } from "../engine/generated/engine";
import { type Entries, Form, NumberField } from "../parts/Form";
import { IconButton } from "../parts/Icon";
import { Page } from "../parts/Page";
import { TavernLink } from "../parts/TavernLink";
import { pathOf, startGame } from "../state/game";
import { rules } from "../state/rules";
import { allGames } from "../storage/games";
import { remember, settings } from "../storage/settings";

const MOST_SEATS = 8;

/** Goes on to the latest game, unless it is over. */
export function ResumeGame({ isPractice }: { isPractice: boolean }) {
  useEffect(() => {
    let isWanted = true;
    inOrder(async () => {
      const latest = (await allGames()).find(({ summary }) => summary.is_practice === isPractice);
      const fresh = isPractice ? "practice/new" : "game/new";
      if (isWanted)
        go(latest && !latest.summary.is_over ? pathOf(latest) : fresh, { replace: true });
    });
    return () => {
      isWanted = false;
    };
  }, [isPractice]);
  return <Page title={isPractice ? "Practice" : "Game"}>{null}</Page>;
}

export function NewGameScreen({ isPractice }: { isPractice: boolean }) {
  return (
    <Page title={isPractice ? "Practice" : "New game"}>
      {rules.value && (
        <>
          <a class="row" href="#/rules">
            <span>
              <small>Rules</small>
              <b>{rules.value.name}</b>
            </span>
            <span class="link">Change</span>
          </a>
          {isPractice ? <PracticeForm /> : <SeatsForm />}
          {isPractice && (
            <a class="row" href="#/practice/drill">
              <span>
                <b>Drill</b>
                <small>Single positions, your own mistakes first</small>
              </span>
              <span class="link">Open</span>
            </a>
          )}
          <TavernLink />
        </>
      )}
    </Page>
  );
}

/** What was typed, which must outlast a visit to the rules. */
const practice = { name: "", rivals: "1" };
const chosenLevel = signal<string>();

function PracticeForm() {
  const levels = useSignal<LevelView[]>([]);
  useSignalEffect(() => {
    const text = rules.value?.text;
    if (text === undefined) return;
    inOrder(async () => {
      levels.value = await ask((engine) => engine.levels(text));
    });
  });
  // The last level is perfect play, which is the default.
  const weaker = levels.value.slice(0, -1).find(({ name }) => name === chosenLevel.value);
  const level = weaker ?? levels.value.at(-1);
  const submit = async (entries: Entries) => {
    const rivals = entries.count("rivals") ?? 1;
    if (rivals >= MOST_SEATS) throw new Error(`there is room for ${MOST_SEATS - 1} opponents`);
    const names = Array.from({ length: rivals }, (_, at) =>
      rivals > 1 ? `Setaside ${at + 1}` : "Setaside",
    );
    const seats = [entries.text("name") || "Player", ...names].map((name) => ({
      name,
      members: [],
    }));
    await startGame(seats, Math.floor(Math.random() * 2 ** 32), weaker?.name);
  };
  return (
    <Form submit="Start practice" onSubmit={submit}>
      <p>The page rolls the dice. After each choice you learn what it cost.</p>
      <label>
        <span>Level</span>
        <select
          value={level?.name}
          onChange={(event) => {
            chosenLevel.value = event.currentTarget.value;
          }}
        >
          {levels.value.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <p class="hint">{level?.description}</p>
      <div
        class="pairs"
        onInput={({ target }) => {
          const { name, value } = target as HTMLInputElement;
          Object.assign(practice, { [name]: value });
        }}
      >
        <label>
          <span>Your name</span>
          <input name="name" placeholder="Player" defaultValue={practice.name} />
        </label>
        <NumberField label="Opponents" name="rivals" value={practice.rivals} />
      </div>
    </Form>
  );
}

function SeatsForm() {
  const last = settings.value.seats ?? [{ name: "" }, { name: "" }];
  const rows = useSignal(
    last.map((seat, key) => ({ key, name: seat.name, members: seat.members?.join(", ") ?? "" })),
  );
  const hasTeams = useSignal(rows.value.some(({ members }) => members.length > 0));
  const noun = hasTeams.value ? "Team" : "Player";
  const seats = () =>
    rows.value.map(({ name, members }) => ({
      name: name.trim(),
      members: (hasTeams.value ? members : "")
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean),
    }));
  // Stored as they are typed, so that they outlast a visit to the rules.
  const setRows = (next: typeof rows.value) => {
    rows.value = next;
    remember("seats", seats());
  };
  const change = (key: number, typed: { name?: string; members?: string }) =>
    setRows(rows.value.map((row) => (row.key === key ? { ...row, ...typed } : row)));
  const add = () => {
    const key = Math.max(...rows.value.map((row) => row.key)) + 1;
    setRows([...rows.value, { key, name: "", members: "" }]);
  };
  const submit = async () => {
    await startGame(
      seats().map((seat, at) => ({ ...seat, name: seat.name || `${noun} ${at + 1}` })),
    );
    await remember("seats", seats());
  };
  return (
    <Form submit="Start the game" onSubmit={submit}>
      <h2>Who plays, in turn order</h2>
      {rows.value.map(({ key, name, members }, at) => (
        <div key={key} class="seat">
          <input
            name={`name-${key}`}
            aria-label={`${noun} ${at + 1}`}
            placeholder={`${noun} ${at + 1}`}
            value={name}
            onInput={(event) => change(key, { name: event.currentTarget.value })}
            autocapitalize="words"
          />
          <IconButton
            name="close"
            label={`Remove ${noun.toLowerCase()} ${at + 1}`}
            disabled={rows.value.length === 1}
            onClick={() => setRows(rows.value.filter((row) => row.key !== key))}
          />
          {hasTeams.value && (
            <input
              name={`members-${key}`}
              aria-label={`Members of team ${at + 1}`}
              placeholder="Members, with commas between"
              value={members}
              onInput={(event) => change(key, { members: event.currentTarget.value })}
              autocapitalize="words"
            />
          )}
        </div>
      ))}
      <div class="buttons">
        <button type="button" disabled={rows.value.length === MOST_SEATS} onClick={add}>
          Add a {noun.toLowerCase()}
        </button>
        <label class="switch">
          <span>Teams</span>
          <input
            type="checkbox"
            checked={hasTeams.value}
            onChange={(event) => {
              hasTeams.value = event.currentTarget.checked;
            }}
          />
        </label>
      </div>
    </Form>
  );
}
