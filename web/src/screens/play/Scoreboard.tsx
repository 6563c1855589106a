import { grouped } from "../../base/numbers";
import { openSheet } from "../../base/route";
import type { View } from "../../engine/generated/engine";

const ONE: Record<string, string> = { Lives: "life", Chips: "chip" };

/** What the scores count, unless that is points. */
export function stakeOf({ scores_heading }: Pick<View, "scores_heading">, count?: number) {
  if (scores_heading === "Scores") return undefined;
  return count === 1 ? ONE[scores_heading] : scores_heading.toLowerCase();
}

/** A tap on a side corrects its score. */
export function Scoreboard({ view }: { view: View }) {
  const about = view.certainty === "exact" ? "" : "≈";
  const seated = view.sides
    .map((side, at) => ({ side, at }))
    .sort((one, other) => view.seating.indexOf(one.at) - view.seating.indexOf(other.at));
  return (
    <ul
      class={view.has_kits ? "scoreboard kits" : "scoreboard"}
      data-sides={view.sides.length}
      aria-label={view.scores_heading}
    >
      {seated.map(({ side, at }) => (
        <li
          key={side.name}
          aria-current={at === view.mover}
          class={side.has_left || side.is_out ? "gone" : undefined}
        >
          <button type="button" disabled={side.has_left} onClick={() => openSheet(`side-${at}`)}>
            <span class="name">
              {view.winners.includes(at) && (
                <span role="img" aria-label="Winner:">
                  ★{" "}
                </span>
              )}
              <bdi>{side.name}</bdi>
            </span>
            <span
              class="score"
              data-stake={stakeOf(view, side.score)}
              style={{ "--letters": grouped(side.score).length }}
            >
              {side.has_score ? grouped(side.score) : "–"}
            </span>
            {side.chance && (
              <span class="chance">
                {/^\d/.test(side.chance.text) && about}
                {side.chance.text}
                <span class="to-win"> to win</span>
              </span>
            )}
            {/* The chance's line is held open, so that nothing moves when it comes. */}
            {!side.chance && view.is_provisional && <span>&nbsp;</span>}
            <span class="remarks">{side.remarks.join(", ")}</span>
            <span class="share" style={{ width: `${100 * (side.chance?.number ?? 0)}%` }} />
          </button>
        </li>
      ))}
    </ul>
  );
}
