import type { Alternative, Answer } from "../engine/generated/engine";
import { Dice } from "./Die";

interface Props {
  answer: Answer;
  chosen: Alternative | undefined;
  onChoose: (alternative: Alternative) => void;
}

/** Every choice, best first, with what it costs. */
export function Alternatives({ answer: { alternatives, headings }, chosen, onChoose }: Props) {
  if (alternatives.length < 2) return null;
  return (
    <div class="alternatives">
      <div class="headings" aria-hidden="true">
        <span>choices</span>
        <span>{headings.value}</span>
        <span>{headings.cost}</span>
      </div>
      <ul aria-label="The choices">
        {alternatives.map((one) => (
          <li key={one.line}>
            <button
              type="button"
              aria-pressed={one === chosen}
              aria-label={`${one.wording}. ${headings.value}: ${one.value.text}. ${headings.cost}: ${one.cost.text}.`}
              onClick={() => onChoose(one)}
            >
              <span class="what">
                {one.keep.length > 0 && <Dice faces={one.keep} />}
                <span>
                  {one.slots.length > 0 && (
                    <span class="slots">{`${one.slots.length > 1 ? "dice" : "die"} ${one.slots.join(",")}: `}</span>
                  )}
                  {one.then}
                  {one.side_chance && (
                    <small>{` ${headings.side_chance} ${one.side_chance.text}`}</small>
                  )}
                </span>
              </span>
              <data value={one.value.number}>{one.value.text}</data>
              <span class="cost">{one.cost.text}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Remarks({ answer }: { answer: Answer }) {
  const remarks = [...answer.notes, ...answer.assumptions.map(({ text }) => `${text}.`)];
  return (
    <>
      {remarks.map((text) => (
        <p key={text} class="remark">
          {text}
        </p>
      ))}
    </>
  );
}
