// What is done to a game besides playing it: corrections, arrivals and departures.

import { useSignal } from "@preact/signals";
import { sentence } from "../../base/notices";
import { grouped, wholeNumber } from "../../base/numbers";
import { queued } from "../../base/queue";
import { closeSheet, go, openSheet, sheet } from "../../base/route";
import type { Request, SideView, View } from "../../engine/generated/engine";
import { type Entries, Form, NumberField } from "../../parts/Form";
import { Sheet } from "../../parts/Sheet";
import { sendAside } from "../../state/entry";
import { doubt, refusal, send } from "../../state/game";
import { saveAsFile } from "../../state/gameFiles";
import type { StoredGame } from "../../storage/database";
import { remember, settings } from "../../storage/settings";
import { LookUpSheet } from "./LookUpSheet";
import { stakeOf } from "./Scoreboard";

/** Makes a move from a form, which shows any refusal itself. */
async function amend(request: Request): Promise<void> {
  if (await sendAside(request)) return closeSheet();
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
  if (sheet.value === "join") return <Join stake={stakeOf(view)} />;
  if (sheet.value === "turns" || sheet.value === "rules")
    return <LookUpSheet game={game} isRules={sheet.value === "rules"} />;
  if (sheet.value === "doubt" && doubt.value)
    return <Doubt {...doubt.value} verb={view.enter_result} />;
  const [kind, at, member] = sheet.value?.split("-") ?? [];
  const side = view.sides[Number(at)];
  if (!side) return null;
  if (kind === "side") return <Side side={side} at={Number(at)} view={view} />;
  return <Rename side={side} at={Number(at)} member={member ? Number(member) : null} />;
}

const item = (label: string, onClick: () => void, isPossible = true) =>
  isPossible && (
    <button key={label} type="button" onClick={onClick}>
      {label}
    </button>
  );

function Doubt({ why, points, verb }: { why: string; points: number; verb: string }) {
  const confirm = () => closeAndSend({ kind: "total", points, is_sure: true });
  return (
    <Sheet title={`Was it really ${grouped(points)}?`}>
      <p>{why}</p>
      <div class="buttons">
        {item("No, type it again", closeSheet)}
        {item(`Yes, ${verb.toLowerCase()} it`, confirm)}
      </div>
    </Sheet>
  );
}

function Menu({ game, view }: { game: StoredGame; view: View }) {
  const isReal = view.seed === null;
  return (
    <Sheet title={game.rulesName}>
      <p class="hint">{view.title}. To change a score, a name or a seat, tap the player.</p>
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
        {item("Past turns", () => openSheet("turns"))}
        {item("This game's rules", () => openSheet("rules"))}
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
        {item("Drill single positions", () => go("practice/drill"), !isReal)}
        {item("Save as a file", () => saveAsFile(game))}
        {item("Start a new game", () => go(isReal ? "game/new" : "practice/new"))}
      </div>
    </Sheet>
  );
}

function Join({ stake = "score" }) {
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
          <NumberField label={`Starting ${stake}`} name="score" placeholder="As at the start" />
        </div>
      </Form>
    </Sheet>
  );
}

function Rename({ side, at, member }: { side: SideView; at: number; member: number | null }) {
  const { name } = side.members[member ?? -1] ?? side;
  const rename = async (entries: Entries) => {
    if (entries.text("name") === name) closeSheet();
    else await amend({ kind: "rename", side: at, member, name: entries.text("name") });
  };
  return (
    <Sheet title={`Rename ${name}`}>
      <Form submit="Rename" onSubmit={rename}>
        <label>
          <span>Name</span>
          <input name="name" defaultValue={name} autocapitalize="words" />
        </label>
      </Form>
    </Sheet>
  );
}

/** As at a terminal, a sign changes the score, and `=` before it sets the score. */
function ScoreForm({ score, at, view }: { score: number; at: number; view: View }) {
  const stake = stakeOf(view);
  const text = useSignal(score < 0 ? `=${score}` : `${score}`);
  const isChange = /^\s*[-+−]/.test(text.value);
  const number = wholeNumber(text.value.replace(/^\s*=/, "").replace(/(?<=[-+−])\s+/, ""));
  const correct = async () => {
    if (number === undefined && text.value.trim())
      throw new Error(`“${text.value}” is not a whole number`);
    if (number === undefined || number === (isChange ? 0 : score)) closeSheet();
    else if (isChange) await amend({ kind: "adjust", side: at, points: number });
    else await amend({ kind: "correct", side: at, score: number });
  };
  // Phones' number pads have no signs.
  const signKey = (sign: string, label: string) => (
    <button
      type="button"
      aria-label={label}
      onClick={({ currentTarget }) => {
        const typed = number === score && !isChange ? "" : text.value;
        text.value = sign + typed.replace(/^[-+−=\s]+/, "");
        currentTarget.form?.querySelector("input")?.focus();
      }}
    >
      {sign.replace("-", "−")}
    </button>
  );
  return (
    <Form submit={`Correct the ${stake ?? "score"}`} onSubmit={correct}>
      <div class="number-field">
        <label>
          <span>{stake ? view.scores_heading : "Score"}</span>
          <input
            inputMode="numeric"
            value={text.value}
            onClick={({ currentTarget }) => isChange || currentTarget.select()}
            onInput={({ currentTarget }) => {
              text.value = currentTarget.value;
            }}
          />
        </label>
        {signKey("+", `Add ${stake ?? "points"}`)}
        {signKey("-", `Take ${stake ?? "points"} off`)}
      </div>
      <p class="hint" aria-live="polite">
        {isChange && number !== undefined
          ? `${grouped(score)} becomes ${grouped(score + number)}.`
          : `Give the right ${stake ?? "score"}, or a change with + or −.`}
      </p>
    </Form>
  );
}

function Side({ side, at, view }: { side: SideView; at: number; view: View }) {
  const members = side.members.map((one, member) => ({ ...one, member }));
  const people = [...members, { ...side, member: null }].filter(({ has_left }) => !has_left);
  const maySwap = !view.has_kits && view.mover !== null;
  return (
    <Sheet title={side.name}>
      {side.remarks.length > 0 && <p class="hint">{sentence(side.remarks.join(", "))}</p>}
      {side.dice && <p class="hint">Dice: {side.dice}.</p>}
      <ScoreForm score={side.score} at={at} view={view} />
      <div class="menu">
        {people.map(({ name, member }) =>
          item(`Rename ${name}`, () => openSheet(`rename-${at}-${member ?? ""}`)),
        )}
        {view.sides.map(({ name, has_left }, other) =>
          item(
            `Change seats with ${name}`,
            () => closeAndSend({ kind: "swap", side: at, other }),
            maySwap && !has_left && other !== at,
          ),
        )}
        {people.map(({ name, member }) =>
          item(
            `${name} leaves the game`,
            () => closeAndSend({ kind: "leave", side: at, member }),
            view.possible.leave,
          ),
        )}
      </div>
    </Sheet>
  );
}
