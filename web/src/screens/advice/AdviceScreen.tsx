import { FACES, placesOf } from "../../base/dice";
import { sentence } from "../../base/notices";
import { queued } from "../../base/queue";
import { openSheet, sheet } from "../../base/route";
import type { AdviceView } from "../../engine/generated/engine";
import { Alternatives, Remarks } from "../../parts/Alternatives";
import { useKeys, useRefresh, useWakeLock } from "../../parts/hooks";
import { IconButton } from "../../parts/Icon";
import { Key, Keypad } from "../../parts/Keypad";
import { Page, Refusal } from "../../parts/Page";
import { Solving } from "../../parts/Solving";
import { Tray } from "../../parts/Tray";
import { Why } from "../../parts/Why";
import * as advice from "../../state/advice";
import { rules } from "../../state/rules";
import { FactsSheet } from "./FactsSheet";

/** The sheet's name is this, and the key of the field that it opens at. */
const FACTS = "facts:";

const editFact = (key = "") => openSheet(FACTS + key);
const tapDie = queued(advice.tapDie);
const newTurn = queued(advice.newTurn);
const playOn = queued(advice.playOn);
const send = queued(advice.send);
const erase = () => send({ kind: "erase" });
const undo = () => send({ kind: "undo" });
const correct = queued((place: number) => {
  advice.corrected.value = advice.corrected.value === place ? undefined : place;
});
const goOn = queued(async () => {
  if (advice.view.value?.is_choice) return advice.playOn();
  await advice.send({ kind: "end_roll" });
  if (advice.view.value?.missing) editFact(advice.view.value.missing);
});

function onKey(key: string): boolean {
  const keys: Record<string, () => void> = {
    backspace: erase,
    enter: goOn,
    n: newTurn,
    s: editFact,
    u: undo,
  };
  const act = FACES.includes(Number(key)) ? () => tapDie(Number(key)) : keys[key];
  act?.();
  return act !== undefined;
}

export function AdviceScreen() {
  useRefresh(advice.refresh);
  useKeys(onKey);
  useWakeLock();
  const [view, chosen, corrected] = [
    advice.view.value,
    advice.chosen.value,
    advice.corrected.value,
  ];
  const [answer, roll] = [view?.answer, view?.roll ?? []];
  const shown = view?.is_choice && corrected === undefined ? answer : undefined;
  const advised = chosen === shown?.alternatives[0] ? shown?.line : shown && `${chosen?.wording}.`;
  const tools = (
    <>
      <a class="chip" href="#/rules" aria-label={`Rules: ${rules.value?.name ?? ""}`}>
        <span>{rules.value?.name ?? "Rules"}</span>
      </a>
      <IconButton name="undo" label="Undo" disabled={!view?.can_undo} onClick={undo} />
    </>
  );
  return (
    <Page title={view?.turn ?? "Setaside"} layout="table" tools={tools}>
      <section class="felt advice">
        <div class="facts">
          {view?.facts.map(
            ({ chip, fields: [field] }, at) =>
              chip && (
                <button
                  key={field?.key}
                  type="button"
                  class={at === 0 ? "chip scores" : "chip"}
                  onClick={() => editFact(field?.key)}
                >
                  <span>{chip}</span>
                </button>
              ),
          )}
        </div>
        <Tray
          roll={roll}
          size={view?.dice ?? 0}
          kept={chosen && placesOf(chosen.keep, roll, chosen.places)}
          slots={view?.slots}
          corrected={corrected}
          onCorrect={correct}
        />
        <div aria-live="polite" aria-atomic="true">
          {view?.turn && <p class="unseen">{view.turn}.</p>}
          <p class={view?.missing ? "line asking" : "line"} data-answer={shown?.certainty}>
            {corrected === undefined ? (advised ?? view?.prompt) : "Tap the face that die shows."}
          </p>
        </div>
        <Solving certainty={answer?.certainty} />
      </section>
      <section class="details" aria-label="Details">
        {view && <Details view={view} />}
      </section>
      <div
        class={view?.is_over ? "actions last" : `actions${view?.skip && chosen ? " wordy" : ""}`}
      >
        {view && <Actions view={view} />}
      </div>
      {!view?.is_over && (
        <Keypad onDie={tapDie} onErase={erase} due={advice.dueDie.value}>
          <Key class="corner" onPress={newTurn}>
            New turn
          </Key>
        </Keypad>
      )}
      {sheet.value?.startsWith(FACTS) && view && (
        <FactsSheet facts={view.facts} first={sheet.value.slice(FACTS.length)} />
      )}
    </Page>
  );
}

function Details({ view: { answer, is_choice, no_advice, chances, notes } }: { view: AdviceView }) {
  const outlook = chances.map((chance) => chance.join(": ")).join(" · ");
  return (
    <>
      <Refusal why={no_advice ? sentence(no_advice) : undefined} />
      {answer && !is_choice && (
        <p class="remark outlook">{outlook ? `To win. ${outlook}` : answer.line}</p>
      )}
      {answer && is_choice && answer.alternatives.length > 0 && (
        <Why explain={advice.why} subject={answer} />
      )}
      {answer && <Remarks answer={answer} />}
      {answer && is_choice && (
        <Alternatives
          answer={answer}
          chosen={advice.chosen.value}
          onChoose={({ line }) => {
            advice.ownLine.value = line;
          }}
        />
      )}
      {notes.map((text) => (
        <p key={text} class="remark">
          {text}
        </p>
      ))}
      {answer && !is_choice && <p class="remark">Playing for {answer.aim}.</p>}
    </>
  );
}

function Actions({ view }: { view: AdviceView }) {
  const button = (label: string | null | undefined | false, act: () => void, style?: string) =>
    label && (
      <button type="button" class={style} onClick={act}>
        {label}
      </button>
    );
  const next = advice.chosen.value?.button ?? (view.only_move && "Next turn");
  const other = view.answer?.alternatives.find(
    (one) => view.is_offer && one !== advice.chosen.value,
  );
  return (
    <>
      {button(view.is_over && "Take that back", undo)}
      {button(view.end_roll, goOn)}
      {button(view.skip_die, () => send({ kind: "skip_die" }))}
      {button(view.skip, () => send({ kind: "skip" }))}
      {button(view.offers_new_game && "New game", () => send({ kind: "new_game" }))}
      {button(view.missing && "Fill it in", () => editFact(view.missing ?? ""), "primary")}
      {button(other?.button, () => send({ kind: "play", line: other?.line ?? "" }))}
      {button(next, playOn, "primary")}
    </>
  );
}
