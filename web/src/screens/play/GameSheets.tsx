// What is done to a game besides playing it: corrections, arrivals and departures.

import { sentence } from "../../base/notices";
import { queued } from "../../base/queue";
import { closeSheet, go, openSheet, sheet } from "../../base/route";
import type { Request, SideView, View } from "../../engine/generated/engine";
import { type Entries, Form, NumberField } from "../../parts/Form";
import { Sheet } from "../../parts/Sheet";
import { refusal, saveAsFile, send } from "../../state/game";
import type { StoredGame } from "../../storage/database";
import { remember, settings } from "../../storage/settings";

/** Makes a move from a form, which shows any refusal itself. */
async function amend(request: Request): Promise<void> {
  if (await send(request)) return closeSheet();
  const why = refusal.value;
  refusal.value = undefined;
  throw new Error(why);
}

const closeAndSend = queued((request: Request) => {
  if (!sheet.value) return;
  closeSheet();
  return send(request);
});

export function GameSheets({ game, view }: { game: StoredGame; view: View }) {
  if (sheet.value === "menu") return <Menu game={game} view={view} />;
  if (sheet.value === "join") return <Join />;
  const at = view.sides.findIndex((_, at) => sheet.value === `side-${at}`);
  const side = view.sides[at];
  return side ? <Side side={side} at={at} mayLeave={view.possible.leave} /> : null;
}

function Menu({ game, view }: { game: StoredGame; view: View }) {
  const item = (label: string, onClick: () => void, isPossible = true) =>
    isPossible && (
      <button type="button" onClick={onClick}>
        {label}
      </button>
    );
  const isReal = view.seed === null;
  return (
    <Sheet title={game.rulesName}>
      <p class="hint">{view.title}. To correct a score, tap it.</p>
      <div class="menu">
        {isReal && (
          <label class="switch">
            <span>Hide advice until asked</span>
            <input
              type="checkbox"
              checked={settings.value.hidesAdvice ?? false}
              onChange={(event) => remember("hidesAdvice", event.currentTarget.checked)}
            />
          </label>
        )}
        {item(
          `Skip ${view.roller}'s turn`,
          () => closeAndSend({ kind: "line", text: "skip" }),
          view.possible.skip,
        )}
        {item(
          `${view.roller} won outright`,
          () => closeAndSend({ kind: "line", text: "win" }),
          view.possible.win,
        )}
        {item("Add a late arrival", () => openSheet("join"), isReal && view.possible.join)}
        {item("Review the game", () => go(`review/${game.id}`), view.sides.length > 1)}
        {item("Save as a file", () => saveAsFile(game))}
        {item("Start a new game", () => go(isReal ? "game/new" : "practice/new"))}
      </div>
    </Sheet>
  );
}

function Join() {
  const join = async (entries: Entries) =>
    amend({ kind: "join", name: entries.text("name"), score: entries.number("score") });
  return (
    <Sheet title="A late arrival">
      <Form submit="Join" onSubmit={join}>
        <div class="pairs">
          <label>
            <span>Name</span>
            <input name="name" autocapitalize="words" />
          </label>
          <NumberField label="Starting score" name="score" placeholder="As at the start" />
        </div>
      </Form>
    </Sheet>
  );
}

function Side({ side, at, mayLeave }: { side: SideView; at: number; mayLeave: boolean }) {
  const correct = async (entries: Entries) => {
    const score = entries.number("score") ?? side.score;
    if (score === side.score) closeSheet();
    else await amend({ kind: "correct", side: at, score });
  };
  const leaves = (name: string, member: number | null) => (
    <button
      key={name}
      type="button"
      onClick={() => closeAndSend({ kind: "leave", side: at, member })}
    >
      {name} leaves the game
    </button>
  );
  return (
    <Sheet title={side.name}>
      {side.remarks.length > 0 && <p class="hint">{sentence(side.remarks.join(", "))}</p>}
      <Form submit="Correct the score" onSubmit={correct}>
        <NumberField label="Score" name="score" value={side.score} signed />
      </Form>
      {mayLeave && (
        <div class="menu">
          {side.members.map(({ name, has_left }, member) => !has_left && leaves(name, member))}
          {leaves(side.name, null)}
        </div>
      )}
    </Sheet>
  );
}
