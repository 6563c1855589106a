import type { PlayerProgress, ReviewView } from "../../engine/generated/engine";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 332, 10, 170];

/** Each side has its own dashes, as well as its own colour. */
const DASHES = ["none", "7 4", "1 5", "11 4 1 4", "3 3", "14 6", "7 4 1 4 1 4", "1 9"];

const stroke = (side: number) => ({
  stroke: `var(--side-${side})`,
  "stroke-dasharray": DASHES[side],
});

export function Swatch({ side }: { side: number }) {
  return (
    <svg class="swatch" viewBox="0 0 32 8" aria-hidden="true">
      <path class="course" d="M2 4h28" {...stroke(side)} />
    </svg>
  );
}

const down = (share: number) => BOTTOM - (BOTTOM - TOP) * share;

/** Rules up to the percentage at the `top`, and a word under each end. */
function Axes({ top, from, to }: { top: number; from: string; to: string }) {
  return (
    <>
      {[0, 0.25, 0.5, 0.75, 1].map((share) => (
        <g key={share}>
          <path class="rule" d={`M${LEFT} ${down(share)}H${RIGHT}`} />
          <text x={LEFT - 5} y={down(share) + 4} text-anchor="end">
            {share * top}%
          </text>
        </g>
      ))}
      <text x={LEFT} y={BOTTOM + 18}>
        {from}
      </text>
      <text x={RIGHT} y={BOTTOM + 18} text-anchor="end">
        {to}
      </text>
    </>
  );
}

/** A player's loss from game to game, over two games or more. */
export function LossChart({ player, isExact }: { player: PlayerProgress; isExact: boolean }) {
  const { losses, trend } = player;
  const most = 100 * Math.max(...losses, 0.01);
  const step = most > 20 ? 20 : 4;
  const top = step * Math.ceil(most / step);
  const point = (loss: number, game: number) =>
    `${LEFT + ((RIGHT - LEFT) * game) / (losses.length - 1)},${down((100 * loss) / top)}`;
  const [first, last] = [trend[0], trend.at(-1)].map((loss = 0) => (100 * loss).toFixed(1));
  return (
    <figure class="chart">
      <svg viewBox="0 0 340 194" role="img" aria-label={`The trend went from ${first} to ${last}.`}>
        <Axes top={top} from="game 1" to={`game ${losses.length}`} />
        <path class="dots" d={losses.map((loss, game) => `M${point(loss, game)}h0`).join("")} />
        <polyline class="course" points={trend.map(point).join(" ")} {...stroke(0)} />
      </svg>
      <p class="hint">
        {isExact ? "Loss" : "Estimated loss"} in each game (dots), and the mean of the latest
        (line). Lower is better.
      </p>
    </figure>
  );
}

/** Everyone's chance through the game. */
export function Chart({ view: { players, certainty } }: { view: ReviewView }) {
  const turns = Math.max(1, players[0]?.course.at(-1)?.[0] ?? 0);
  const across = (turn: number) => LEFT + ((RIGHT - LEFT) * turn) / turns;
  const told = players.map(
    ({ name, start, end }) => `${name} went from ${start.text} to ${end?.text ?? "leaving"}.`,
  );
  return (
    <figure class="card chart">
      <figcaption>
        {certainty === "exact" ? "Chance of winning" : "Estimated chance of winning"}
      </figcaption>
      <svg viewBox="0 0 340 194" role="img" aria-label={told.join(" ")}>
        <Axes top={100} from="start" to={`turn ${turns}`} />
        {players.map(({ name, course }, side) => (
          <polyline
            key={name}
            class="course"
            points={course.map(([turn, chance]) => `${across(turn)},${down(chance)}`).join(" ")}
            {...stroke(side)}
          />
        ))}
      </svg>
      <p class="legend">
        {players.map(({ name }, side) => (
          <span key={name}>
            <Swatch side={side} /> <bdi>{name}</bdi>
          </span>
        ))}
      </p>
    </figure>
  );
}
