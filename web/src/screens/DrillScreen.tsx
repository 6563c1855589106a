import { useEffect } from "preact/hooks";
import { placesOf } from "../base/dice";
import { inOrder, queued } from "../base/queue";
import { go } from "../base/route";
import type { DrillView } from "../engine/generated/engine";
import { Alternatives } from "../parts/Alternatives";
import { useKeys, useRefresh } from "../parts/hooks";
import { Moves } from "../parts/Moves";
import { Page, Refusal } from "../parts/Page";
import { Solving } from "../parts/Solving";
import { Tray } from "../parts/Tray";
import * as drill from "../state/drill";
import { rules } from "../state/rules";
import { remember } from "../storage/settings";
import { stakeOf } from "./play/Scoreboard";

const answer = queued(drill.answer);
const goOn = queued(drill.goOn);
const togglePick = queued(drill.togglePick);

function onKey(key: string): boolean {
  if (!/^([1-6br]|enter)$/.test(key)) return false;
  inOrder(() => {
    if (key === "enter") return drill.goOn();
    if (key === "b" || key === "r") return drill.answer(key === "b" ? "bank" : "roll");
    const [roll, picked] = [drill.view.value?.roll ?? [], drill.picked.value];
    const place = roll.findIndex((face, at) => face === Number(key) && !picked.includes(at));
    drill.picked.value =
      place >= 0 ? [...picked, place] : picked.filter((at) => roll[at] !== Number(key));
  });
  return true;
}

export function DrillScreen() {
  useRefresh(drill.open);
  useKeys(onKey);
  // The next visit may be under other rules, or for another habit.
  useEffect(
    () =>
      queued(() => {
        drill.view.value = drill.refusal.value = undefined;
      }),
    [],
  );
  const view = drill.view.value;
  const up = drill.habit.value ? "review/progress" : "practice";
  if (!view) {
    return (
      <Page title="Drill" up={up}>
        <Refusal why={drill.refusal.value} />
        {drill.isUnreadable.value && (
          <button type="button" onClick={queued(drill.setAside)}>
            Put it aside, and start afresh
          </button>
        )}
      </Page>
    );
  }
  const { verdict, roll } = view;
  const chosen = verdict?.advice.alternatives.find(({ line }) => line === verdict.line);
  const tools = drill.isSaved.value ? (
    <span class="tally">{view.tally}</span>
  ) : (
    <span class="unsaved">Not saved</span>
  );
  return (
    <Page title="Drill" up={up} layout="table" tools={tools}>
      <ul class="scoreboard kits" data-sides={view.sides.length} aria-label={view.scores_heading}>
        {view.sides.map(([name, score, remarks], seat) => (
          <li key={name} aria-current={seat === 0}>
            <div>
              <span class="name">{name}</span>
              <span
                class="score"
                data-stake={stakeOf(view, Number(score))}
                style={{ "--letters": score.length }}
              >
                {score}
              </span>
              <span>{remarks}</span>
            </div>
          </li>
        ))}
      </ul>
      <section class="felt compact">
        {roll.length > 0 && (
          <Tray
            roll={roll}
            size={roll.length}
            kept={chosen ? placesOf(chosen.keep, roll, chosen.places) : drill.picked.value}
            slots={view.slots}
            onToggle={verdict ? undefined : togglePick}
          />
        )}
        <p class="line" aria-live="polite">
          {view.prompt}
        </p>
        <Solving certainty={view.is_provisional ? "provisional" : undefined} />
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="details" aria-label="Details" tabIndex={0}>
        <Refusal why={drill.refusal.value} />
        <div role="status">
          {verdict && (
            <>
              <p class={verdict.is_right ? "verdict" : "verdict wrong"}>{verdict.text}</p>
              <p class="said">Best: {verdict.advice.line}</p>
              {verdict.why && <p class="said">{verdict.why}</p>}
            </>
          )}
        </div>
        {verdict && <Alternatives answer={verdict.advice} chosen={chosen} onChoose={() => {}} />}
        {[...view.notes, `${rules.value?.name}. ${view.goal}`].map((text) => (
          <p key={text} class="remark">
            {text}
          </p>
        ))}
        {drill.habit.value && (
          <a class="button" href="#/practice/drill">
            Drill every habit
          </a>
        )}
        {!verdict && <Whose names={view.names} />}
      </section>
      <div class="actions last">
        <Actions view={view} />
      </div>
    </Page>
  );
}

function Whose({ names }: { names: string[] }) {
  const whose = drill.whose.value;
  const all = [...new Set(whose ? [...names, whose] : names)];
  if (all.length < 2 && !whose) return null;
  const choose = queued(async (name: string) => {
    await remember("drillsFor", name);
    const query = new URLSearchParams({ habit: drill.habit.value ?? "", name });
    go(`practice/drill?${query}`, { replace: true });
  });
  return (
    <label>
      <span>Mistakes from the games of</span>
      <select value={whose ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="">Everyone</option>
        {all.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

function Actions({ view }: { view: DrillView }) {
  if (view.verdict) {
    return (
      <button type="button" class="primary" onClick={goOn}>
        Next position
      </button>
    );
  }
  if (view.moves.length === 0) return null;
  const moves = drill.moves.value;
  return (
    <Moves
      moves={moves}
      picked={drill.picked.value.length}
      cannotFinish={view.cannot_finish}
      onAct={answer}
    />
  );
}
