"""Environments for reinforcement learning: `DiceEnv` for Gymnasium, `MultiDiceEnv` for PettingZoo.

An action is `64 * kind + dice`, where bit 0 of `dice` is the first die of the observation. The
kinds are keep, bank, badge keep, badge bank, badge reroll and badge turn, and 384 to 388 are fresh,
take, farkle, win and badge again. Of ordinary dice that are alike, only the first are legal,
unless the rules name dice or a badge.

The reward is the agent's share of the win, when the game ends. An illegal action ends it with a
reward of -1. Regret is the winning chance that an action gives up against perfect play.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as missing:
    raise ImportError("setaside.envs needs the package's extra `envs`") from missing

from . import _core
from ._advisor import Advisor
from ._input import Int, names, seed_of, whole
from ._play import Game, Position
from ._rules import RulesLike

__all__ = ["ACTIONS", "DiceEnv", "MultiDiceEnv"]

ACTIONS: int = _core.ACTIONS

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]
Info: TypeAlias = dict[str, Any]

_ILLEGAL = -1.0


class _Dealer:
    """What the two environments share: the game in Rust, and what it last showed."""

    def __init__(
        self,
        rules: RulesLike | Advisor,
        players: int,
        regret: bool,
        max_turns: Int,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode is 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self._advisor = rules if isinstance(rules, Advisor) else Advisor(rules)
        # The rules say how many can play.
        Position.start(self._advisor.rules, players)
        self._names = [f"player_{side}" for side in range(players)]
        self._regret, self._max_turns = regret, whole("max_turns", max_turns, 1)
        self._native = self._new_game()
        self._strategies: list[str | None] = []
        self._mask: Mask = np.zeros(ACTIONS, np.int8)
        self._is_on = False
        self.observation_names = tuple(self._native.observation_names())

    def _new_game(self) -> _core.Env:
        return _core.Env(self._advisor._native, self._names, self._regret, self._max_turns)

    def _box(self) -> spaces.Space[Any]:
        return spaces.Box(-(2.0**31), 2.0**31, (len(self.observation_names),), np.float32)

    def _deal(self, strategies: list[str | None], random: np.random.Generator) -> "_core.View":
        self._stop()
        self._strategies = strategies
        view = self._native.reset(strategies, int(random.bit_generator.random_raw()))
        self._is_on = True
        return view

    def _play(self, action: Int) -> "tuple[float, _core.View] | None":
        if not self._is_on:
            raise gymnasium.error.ResetNeeded("no game is on: call reset() first")
        if type(action) is not int or not 0 <= action < ACTIONS:
            action = whole("action", action, 0, ACTIONS - 1)
        try:
            return self._native.step(action)
        except BaseException:
            # The game may have stopped half way to the agent's next choice.
            self._stop()
            raise

    def _stop(self) -> None:
        self._is_on, self._mask = False, np.zeros(ACTIONS, np.int8)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as sb3-contrib's MaskablePPO asks for them."""
        return self._mask.astype(np.bool_)

    def moves(self) -> dict[int, str]:
        """Each legal action and its move, such as "bank 15"."""
        return dict(self._native.moves()) if self._is_on else {}

    @property
    def game(self) -> Game:
        """A copy of the game so far: its `position`, and its record to `review`."""
        return Game._of(self._native.state()[0])

    def render(self) -> Any:
        """The scores and the position, in words."""
        if self.render_mode is None:
            return None
        game = self.game
        text = f"{game!r}\n{game.position!r}"
        return print(text) if self.render_mode == "human" else text

    def close(self) -> None:
        """Does nothing, since nothing is open."""

    def __getstate__(self) -> dict[str, Any]:
        game, seed, turns = self._native.state()
        return self.__dict__ | {"_native": (Game._of(game), seed, turns)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        game, seed, turns = state["_native"]
        self._native = self._new_game()
        if self._strategies:
            self._native.resume(self._strategies, game._native, seed, turns)


class DiceEnv(_Dealer, gymnasium.Env[Observation, Int]):
    """One agent against `opponent`: a strategy of `simulate`, or a list for a larger game.

    The agent's `seat`, from 1, is drawn for each game unless it is given; where the players' dice
    differ, it is 1. `info` holds the `action_mask`, the `regret` of the action just taken, and the
    `regrets` of the next ones, infinite if they are illegal. `regret=False` is faster, and against
    an opponent that needs no table, solves nothing. Pass an `Advisor` as `rules` for its options.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: RulesLike | Advisor = _core.DEFAULT_PRESET,
        opponent: str | Sequence[str] = "optimal",
        *,
        seat: Int | None = None,
        regret: bool = True,
        max_turns: Int = _core.DEFAULT_MAX_TURNS,
        render_mode: str | None = None,
    ) -> None:
        self._opponents = names("opponent", opponent)
        players = len(self._opponents) + 1
        super().__init__(rules, players, regret, max_turns, render_mode)
        if not self._native.check_opponents(self._opponents) and seat is None:
            seat = 1
        self._side = None if seat is None else whole("seat", seat, 1, players) - 1
        self.action_space = spaces.Discrete(ACTIONS)
        self.observation_space = self._box()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts a game, and plays it up to the agent's first choice."""
        super().reset(seed=None if seed is None else seed_of(seed))
        side = self._side
        if side is None:
            side = int(self.np_random.random() * len(self._names))
        strategies = [*self._opponents[:side], None, *self._opponents[side:]]
        _, observation, self._mask, regrets, _, _ = self._deal(strategies, self.np_random)
        info: Info = {"action_mask": self._mask}
        if regrets is not None:
            info["regrets"] = regrets
        if self.render_mode == "human":
            self.render()
        return observation, info

    def step(self, action: Int) -> tuple[Observation, float, bool, bool, Info]:
        """Plays the action, and then the dice and the opponents up to the agent's next choice."""
        outcome = self._play(action)
        if outcome is None:
            self._stop()
            info: Info = {"action_mask": self._mask, "illegal": True}
            if self._regret:
                info |= {"regret": np.inf, "regrets": np.full(ACTIONS, np.inf)}
            return self._native.observe(self._strategies.index(None)), _ILLEGAL, True, False, info
        regret, (side, observation, self._mask, regrets, shares, is_stopped) = outcome
        info = {"action_mask": self._mask}
        if regrets is not None:
            info["regret"], info["regrets"] = regret, regrets
        if self.render_mode == "human":
            self.render()
        if shares is None:
            self._is_on = not is_stopped
            return observation, 0.0, False, is_stopped, info
        self._is_on = False
        return observation, shares[side], True, False, info


class MultiDiceEnv(_Dealer, AECEnv):  # type: ignore[misc]
    """Two to eight agents, `player_0` and so on, who take turns.

    An observation holds an `observation` and an `action_mask`. An agent's `info` holds the `regret`
    of its last action and, when it is to move, the `regrets` of the next ones.
    """

    metadata: ClassVar[Info] = {
        "name": "setaside_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: RulesLike | Advisor = _core.DEFAULT_PRESET,
        players: Int = 2,
        *,
        regret: bool = True,
        max_turns: Int = _core.DEFAULT_MAX_TURNS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(rules, whole("players", players, 2), regret, max_turns, render_mode)
        self.possible_agents = list(self._names)
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self._names}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._box(), action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8)
            )
            for agent in self._names
        }
        self.agents: list[str] = []
        self.agent_selection = self._names[0]
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Dict:
        """The same for every agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """The same for every agent."""
        return self.action_spaces[agent]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The table as `agent` sees it, with its own score first."""
        mask = self._mask if agent == self.agent_selection else np.zeros(ACTIONS, np.int8)
        return {"observation": self._native.observe(self._names.index(agent)), "action_mask": mask}

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        """Starts a game, and plays it up to the first choice."""
        if seed is not None:
            self._random = np.random.default_rng(seed_of(seed))
        self.agents = list(self._names)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Info] = {agent: {} for agent in self.agents}
        self._show(self._deal([None] * len(self.agents), self._random))

    def step(self, action: Int | None) -> None:
        """Plays the selected agent's action, which must be None once the game has ended."""
        agent = self.agent_selection
        if self.agents and not self._is_on:
            self._was_dead_step(action)
            return
        outcome = self._play(action)  # type: ignore[arg-type]
        if outcome is None:
            self.infos[agent] = {"illegal": True}
            self._end([_ILLEGAL if other == agent else 0.0 for other in self.agents])
        else:
            self.infos[agent] = {"regret": outcome[0]} if self._regret else {}
            self._show(outcome[1])

    def _show(self, view: "_core.View") -> None:
        side, _, self._mask, regrets, shares, is_stopped = view
        agent = self.agent_selection = self._names[side]
        if shares is not None:
            self._end(shares)
        elif is_stopped:
            self._stop()
            self.truncations = dict.fromkeys(self.agents, True)
        elif regrets is not None:
            self.infos[agent] = self.infos[agent] | {"regrets": regrets}
        if self.render_mode == "human":
            self.render()

    def _end(self, rewards: list[float]) -> None:
        self._stop()
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()


gymnasium.register("Setaside-v0", entry_point="setaside.envs:DiceEnv")
