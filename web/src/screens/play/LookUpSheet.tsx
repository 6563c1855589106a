import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { inOrder } from "../../base/queue";
import { ask } from "../../engine/ask";
import type { PastTurn, RulesView } from "../../engine/generated/engine";
import { Sheet } from "../../parts/Sheet";
import { readRules } from "../../state/rules";
import type { StoredGame } from "../../storage/database";
import { RulesText } from "../rules/RulesText";

/** A game's own rules, or its turns with the latest first. */
export function LookUpSheet({ game, isRules }: { game: StoredGame; isRules: boolean }) {
  const turns = useSignal<PastTurn[]>();
  const rules = useSignal<RulesView>();
  useEffect(() => {
    inOrder(async () => {
      const past = await ask((engine) => engine.lookUp(game.record));
      if (isRules) rules.value = await readRules(past.rules);
      else turns.value = past.turns.toReversed();
    });
  }, [game.record, isRules]);
  return (
    <Sheet title={isRules ? game.rulesName : "Past turns"}>
      {rules.value && <RulesText view={rules.value} />}
      {turns.value?.length === 0 && <p class="hint">No turn has been played yet.</p>}
      {turns.value && (
        <table class="turns">
          <tbody>
            {turns.value.map(({ number, text, score }, at) => (
              <tr key={at}>
                <td>{number}</td>
                <td>{text}</td>
                <td>{score}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Sheet>
  );
}
