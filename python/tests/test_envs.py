import copy
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import setaside
from setaside import Rules
from setaside.envs import DiceEnv, MultiDiceEnv

SHORT = Rules("boxed", target=2000)
GAMES = [
    SHORT,
    Rules("high-stakes", target=1500),
    Rules("par", rounds=2),
    Rules("thirty", lives=9),
    Rules("midnight"),
    Rules("threes"),
    SHORT.replace(most_rolls=3),
    Rules("kcd", target=1000, first_dice="weighted,devils-head", first_badge="tin-fortune"),
    Rules("kcd", target=1000, first_badge="tin-warlord", second_badge="tin-resurrection"),
    Rules("kcd", target=1000, first_badge="tin-transmutation", second_badge="tin-doppelganger"),
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_the_libraries_checkers_pass(rules: Rules) -> None:
    check_env(gymnasium.make("Setaside-v0", rules=rules).unwrapped)
    api_test(MultiDiceEnv(rules), num_cycles=200)
    seed_test(lambda: MultiDiceEnv(rules), num_cycles=50)


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_regrets_add_up_to_the_loss_in_a_review(rules: Rules) -> None:
    env, random = DiceEnv(rules, seat=1), np.random.default_rng(0)
    for seed in range(8):
        (_, info), is_over, loss = env.reset(seed=seed), False, 0.0
        while not is_over:
            moves, legal = env.moves(), np.flatnonzero(info["action_mask"])
            assert sorted(moves) == legal.tolist() and info["regrets"].min() < 1e-9
            assert list(moves.values()) == [it.line for it in env.game.position.legal_moves()]
            action = random.choice(legal)
            expected = info["regrets"][action]
            _, reward, is_over, _, info = env.step(action)
            assert info["regret"] == expected
            loss += expected
        agent = setaside.review(env.game).players[0]
        assert loss == pytest.approx(agent.loss, abs=1e-7) and reward == agent.result


def test_an_action_names_the_dice_of_the_observation() -> None:
    env = DiceEnv("boxed", "bank-at:300", regret=False)
    for seed in range(20):
        observation, info = env.reset(seed=seed)
        assert list(info) == ["action_mask"]
        for action, line in env.moves().items():
            dice = "".join(str(int(observation[at])) for at in range(6) if action >> at & 1)
            assert line == f"{['keep', 'bank'][action // 64]} {dice}"


@pytest.mark.parametrize("rules", [SHORT.replace(most_rolls=3), Rules("midnight")], ids=repr)
def test_an_observation_has_what_these_rules_remember(rules: Rules) -> None:
    env, seen = DiceEnv(rules, "points", regret=False), set()
    usual = len(DiceEnv(SHORT, "points").observation_names)
    for seed in range(10):
        observation, _ = env.reset(seed=seed)
        while env.moves():
            position = env.game.position
            known = {f"kept_{face}s": position.kept.count(face) for face in range(1, 7)}
            further = dict(zip(env.observation_names[usual:], observation[usual:], strict=True))
            assert further == (known if position.round else {"rolls_left": position.rolls_left})
            seen.add(tuple(further.values()))
            observation, *_ = env.step(min(env.moves()))
    assert len(seen) >= 3


def test_players_go_out_until_one_has_lives() -> None:
    env = MultiDiceEnv(Rules("thirty", lives=5), 3, regret=False)
    env.reset(seed=1)
    while env.moves():
        assert env.game.scores[env.possible_agents.index(env.agent_selection)] > 0
        env.step(max(env.moves()))
    assert list(env.rewards.values()) == [float(lives > 0) for lives in env.game.scores]


def test_an_illegal_action_ends_the_game() -> None:
    env = DiceEnv(SHORT)
    env.reset(seed=0)
    assert env.step(0)[1:4] == (-1, True, False)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    many = MultiDiceEnv(SHORT, 3, regret=False)
    many.reset(seed=0)
    mover = many.agent_selection
    many.step(0)
    assert many.rewards[mover] == sum(many.rewards.values()) == -1
    assert all(many.terminations.values())


def play_out(env: DiceEnv) -> list[Any]:
    steps: list[Any] = []
    while env.moves():
        observation, *rest, _ = env.step(max(env.moves()))
        steps.append((observation.tolist(), *rest))
    return steps


def test_a_copy_plays_on_alike_and_a_long_game_is_stopped() -> None:
    env = DiceEnv("boxed", ["points", "bank-at:300"], regret=False, max_turns=12)
    env.reset(seed=5)
    env.step(max(env.moves()))
    steps = play_out(copy.deepcopy(env))
    assert steps == play_out(env) and steps[-1][1:] == (0, False, True)


def test_a_game_that_is_lost_before_any_choice_counts() -> None:
    env, rewards = DiceEnv(Rules("kcd", target=500), "optimal"), []
    for seed in range(4000):
        (_, info), is_over = env.reset(seed=seed), False
        while not is_over:
            _, reward, is_over, _, info = env.step(info["regrets"].argmin())
        rewards.append(reward)
    assert abs(np.mean(rewards) - 0.5) < 0.03


def test_an_interrupted_step_needs_a_reset() -> None:
    def interrupt(label: str, done: float) -> None:
        raise KeyboardInterrupt

    advisor = setaside.Advisor(Rules("zilch", target=7350), progress=interrupt)
    env = DiceEnv(advisor, seat=1, regret=False)
    env.reset(seed=0)

    def play() -> None:
        while True:
            env.step(max(env.moves()))

    with pytest.raises(KeyboardInterrupt):
        play()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)
