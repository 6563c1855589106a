"""The types of results. Their fields are those of the program's `--json`."""

from typing import Literal

from ._play import Action, Position
from ._record import Record


class Gift(Record):
    """Under Welfare, the `points` given away, and the receiver's `seat`, from 0."""

    __slots__ = ()

    seat: int
    points: int


class BadgeUse(Record):
    """How an option uses the badge, and the dice that it acts on."""

    __slots__ = ()

    use: Literal["keep", "bank", "reroll", "turn", "again"]
    slots: tuple[int, ...]
    dice: tuple[str, ...]
    jokers: tuple[int, ...] | None


class Option(Record):
    """One legal choice. `value` is the chance of winning, or the points expected.

    `line` is its move. The options of `odds` have no `keep` and no `points`.
    """

    __slots__ = ()

    line: str
    action: Action
    value: float
    keep: tuple[int, ...] | None
    points: int | None
    turn_total: int | None
    dice_left: int | None
    farkle_risk: float | None
    if_farkle: float | None
    if_scores: float | None
    par_chance: float | None
    qualifying_chance: float | None
    offered_dice: int | None
    gift: Gift | None
    overshoots: bool | None
    forfeits: bool | None
    kept: tuple[int, ...] | None
    slots: tuple[int, ...] | None
    dice: tuple[str, ...] | None
    jokers: tuple[int, ...] | None
    badge: BadgeUse | None


class TableCost(Record):
    """The rough size of an exact table, and the seconds that one core takes to solve it."""

    __slots__ = ()

    bytes: int
    seconds: float


class Preset(Record):
    """Rules that have a name."""

    __slots__ = ()

    name: str
    summary: str


class Die(Record):
    """A loaded die: the `chances` of its faces, and the face that its `joker` replaces."""

    __slots__ = ()

    name: str
    title: str
    game: int
    chances: tuple[float, ...]
    joker: int | None


class Badge(Record):
    """A badge. One with no `uses` always applies."""

    __slots__ = ()

    name: str
    title: str
    tier: str
    uses: int
    effect: str


class HeadStart(Record):
    """The fairest head start, and the `seat` that gets it, 1 or 2."""

    __slots__ = ()

    seat: int
    points: int
    first_player_chance: float


class Fraction(Record):
    """An exact ratio."""

    __slots__ = ()

    numerator: int
    denominator: int


class Solution(Record):
    """A solved game: each seat's `chances`, and the table. `seconds` is None if it was cached."""

    __slots__ = ()

    rules: str
    players: int
    chances: tuple[float, ...]
    exact: bool
    head_start: HeadStart | None
    accuracy: float | None
    gain: float | None
    pot: int | None
    fresh_turn: Fraction | None
    values: int
    file: str | None
    bytes: int | None
    seconds: float | None
    instructions: str | None


class SeatWins(Record):
    """A seat's share of the wins, with its 95% interval."""

    __slots__ = ()

    wins: float
    interval: tuple[float, float]


class StrategyWins(Record):
    """A strategy's share of the wins, with its 95% interval."""

    __slots__ = ()

    strategy: str
    wins: float
    interval: tuple[float, float]


class Simulation(Record):
    """Seeded games. `mean_turns` counts everyone's turns, in the games that were not `stalled`."""

    __slots__ = ()

    games: int
    seed: int
    exact: bool
    stalled: int
    mean_turns: float | None
    players: tuple[StrategyWins, ...]
    seats: tuple[SeatWins, ...]


class DiceSet(Record):
    """Dice and a badge: the first player's chance as `value`, and a turn played for points."""

    __slots__ = ()

    dice: tuple[str, ...]
    badge: str | None
    value: float
    points: float
    farkle_rate: float


class LeftOut(Record):
    """A choice of dice that cannot be solved."""

    __slots__ = ()

    dice: tuple[str, ...]
    badge: str | None
    why: str


class Selection(Record):
    """The best `sets` in a bag, best first."""

    __slots__ = ()

    sets: tuple[DiceSet, ...]
    exact: bool
    complete: bool
    solved: int
    possible: int
    left_out: tuple[LeftOut, ...]
    rules: str


class Mistake(Record):
    """A choice in a recorded game, and the winning chance that it `cost`."""

    __slots__ = ()

    turn: int
    by: str
    scores: tuple[int, ...]
    turn_total: int
    roll: tuple[int, ...] | None
    played: Option
    best: Option
    cost: float


class Habit(Record):
    """A kind of mistake, its `key` for `setaside drill`, and the winning chance that it `cost`."""

    __slots__ = ()

    name: str
    key: str
    cost: float


class PlayerReview(Record):
    """One player's game. `loss` and `luck` are sums of winning chance."""

    __slots__ = ()

    name: str
    score: int
    loss: float
    luck: float
    start: float
    result: float | None
    turns: int
    mean_turn: float | None
    farkle_rate: float | None
    choices: int
    games: int
    habits: tuple[Habit, ...]
    mistakes: tuple[Mistake, ...]


class Standing(Record):
    """Everyone's chances after so many turns."""

    __slots__ = ()

    turns: int
    chances: tuple[float, ...]


class Unrated(Record):
    """Counts of what was neither luck nor skill."""

    __slots__ = ()

    turns: int
    corrections: int
    departures: int
    rolls: int
    arrivals: int
    skips: int


class Review(Record):
    """The mistakes and the luck in a game, with the players in the starting order."""

    __slots__ = ()

    exact: bool
    players: tuple[PlayerReview, ...]
    standings: tuple[Standing, ...]
    unrated: Unrated


class Decision(Record):
    """A bot's choice, and the winning chance that it `cost`."""

    __slots__ = ()

    cost: float
    position: Position
    played: Option
    best: Option


class Grade(Record):
    """How a bot did: its share of the `wins`, with a 95% interval, and its `worst` decisions.

    `loss` is the winning chance that its choices give up in a game, on average. Each choice is
    priced exactly, so it settles in far fewer games than `wins` does.
    """

    __slots__ = ()

    wins: float
    interval: tuple[float, float]
    loss: float
    exact: bool
    games: int
    seed: int
    choices: int
    mistakes: int
    stalled: int
    mean_turns: float | None
    worst: tuple[Decision, ...]

    def __str__(self) -> str:
        low, high = self.interval
        wins = f"Wins {self.wins:.1%} of {self.games:,} games ({low:.1%} to {high:.1%})"
        return f"{wins}, and gives up {self.loss:.1%} a game."
