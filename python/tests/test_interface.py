import copy
import pickle
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import program
import pytest

import setaside
from setaside import Advisor, Game, Position, Rules, results

SHORT = Rules("boxed", target=2000)
FLAGS = ["--rules=boxed", "--set=target=2000"]
KITS = Rules("kcd", target=1000, first_dice="weighted,devils-head", first_badge="tin-fortune")
GAMES = [SHORT, KITS, Rules("high-stakes", target=1500), Rules("par", rounds=2), Rules("par-chips")]
GAMES += [Rules("thirty", lives=9), Rules("midnight"), Rules("threes"), SHORT.replace(most_rolls=3)]


def test_the_first_names() -> None:
    advisor = Advisor(Rules("boxed", target=5000))
    advice = advisor.keep("125", turn=900, scores=[4000, 4900])
    assert advice.best and (advice.best.keep, advice.best.action) == ((5,), "bank")
    assert advice.best == advice.options[0] and advice.best.gift is None and advice.chances is None
    roll, scores = np.array([5, 2, 1], np.uint8), np.array([4000, 4900])
    assert advisor.keep(roll, turn=np.int64(900), scores=scores) == advice
    assert advisor.keep((2, 3), turn=100).best is None
    assert str(advice).startswith("Keep the 5") and "Option(line='bank 5'" in repr(advice)
    with pytest.raises(AttributeError):
        advice.best.value = 1  # type: ignore[misc]
    with pytest.raises(AttributeError):
        _ = advice.valeu  # type: ignore[attr-defined]


def test_results_are_the_programs(tmp_path: Path) -> None:
    game, record = Game(SHORT, ["Ann", "Bob"]), tmp_path / "friday.game"
    game.play("555234", "keep 5", [2, 2, 3, 4, 6], "+600")
    record.write_text(game.to_record(), encoding="utf-8")
    setaside.solve(Rules("par", rounds=2))
    setaside.solve(SHORT)
    pairs: list[tuple[Any, list[str]]] = [
        (setaside.solve(SHORT), ["solve", *FLAGS]),
        (setaside.solve(Rules("par", rounds=2)), ["solve", "--rules=par", "--set=rounds=2"]),
        (
            setaside.simulate(["optimal", "bank-at:300"], SHORT, games=200, seed=7),
            ["simulate", "optimal", "bank-at:300", "--games=200", "--seed=7", *FLAGS],
        ),
        (
            setaside.choose(["weighted", "pie"], Rules("kcd", target=1000)),
            ["choose", "--bag=weighted,pie", "--set=target=1000"],
        ),
        (setaside.review(record), ["review", str(record)]),
    ]
    for result, args in pairs:
        program.assert_close(result.to_dict(), program.answer(*args))
        program.assert_typed(result, type(result))
        assert pickle.loads(pickle.dumps(result)) == result
    assert setaside.review(game).players[0].mistakes[0].played.line == "keep 5"
    assert SHORT.to_dict() == program.answer("rules", "show", *FLAGS)
    lists: dict[str, list[Any]] = {
        "list": setaside.presets(),
        "dice": setaside.dice(),
        "badges": setaside.badges(),
    }
    for name, listed in lists.items():
        theirs = program.answer("rules", name)["presets" if name == "list" else name]
        assert [item.to_dict() for item in listed] == theirs
        program.assert_typed(listed[0], type(listed[0]))


def test_the_program_and_the_package_solve_a_table_once() -> None:
    assert program.answer("solve", "--rules=core", "--set=target=1150")["seconds"] is not None
    assert setaside.solve(Rules("core", target=1150)).seconds is None


def test_exact_quick_and_estimate(tmp_path: Path) -> None:
    rules = Rules("boxed", target=7000)
    assert not setaside.solve(rules, quick=True).exact
    assert not Advisor(rules, quick=True).odds(scores=[0, 0]).exact
    three = Advisor(Rules("core", target=500), estimate=True).odds(scores=[0, 0, 0])
    assert not three.exact and three.exact_table
    program.assert_typed(three, setaside.Advice)
    assert Advisor(Rules("core", target=500), exact=True).odds(scores=[0, 0, 0]).exact
    solved = setaside.solve(SHORT, out=tmp_path / "short.table")
    assert Advisor(table=solved.file).odds(scores=[0, 0]).chances == pytest.approx(solved.chances)
    with pytest.raises(ValueError, match="that is a table for"):
        Advisor("core", table=solved.file)


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_every_position_of_a_game_plays_and_pickles(rules: Rules) -> None:
    assert pickle.loads(pickle.dumps(rules)) == rules == eval(repr(rules))
    position, draws = Position.start(rules), random.Random(1)
    for _ in range(5000):
        restored = pickle.loads(pickle.dumps(position))
        assert restored == position and restored.to_dict() == position.to_dict()
        program.assert_typed(position, Position)
        if position.outcome:
            break
        if position.awaits in ("roll", "hit"):
            position = position.play(position.random_roll(draws.getrandbits(64)))
        else:
            position = position.play(draws.choice(position.legal_moves()))
    assert position.outcome and sum(position.outcome) == pytest.approx(1)


def test_advice_advisors_and_games_pickle() -> None:
    advisor = pickle.loads(pickle.dumps(Advisor(SHORT, threads=1)))
    advice = advisor.advise(Position(SHORT, "125", turn=900, scores=[500, 600]))
    restored = pickle.loads(pickle.dumps(advice))
    assert (restored, restored.best, str(restored)) == (advice, advice.best, str(advice))
    game = Game(SHORT, ["Ann", "Bob"])
    game.play("+2000", "farkle")
    assert copy.deepcopy(game).result == (1, 0)
    assert copy.deepcopy(game.position).outcome == game.position.outcome


def test_a_refused_move_leaves_a_game_as_it_was() -> None:
    game = Game(SHORT, ["Ann", "Bob"])
    with pytest.raises(ValueError):
        game.play("+500", "123446", "keep 2")
    assert (game.scores, game.mover) == ((0, 0), "Ann")


WRONG: list[tuple[Callable[[Any], object], type[Exception], str]] = [
    (lambda s: s.Rules("boxd"), ValueError, 'did you mean "boxed"'),
    (lambda s: s.Rules("missing.toml"), ValueError, "cannot read the rule file"),
    (lambda s: s.Rules(targt=5000), ValueError, 'did you mean "target"'),
    (lambda s: s.Rules(target=5000.0), TypeError, "target"),
    (lambda s: s.Rules(target=True), ValueError, "target"),
    (lambda s: s.Rules(target=10**30), ValueError, "target"),
    (lambda s: s.Advisor(5), TypeError, "rules"),
    (lambda s: s.Advisor(exact=True, quick=True), ValueError, "cannot be used with"),
    (lambda s: s.Advisor(threads=0), ValueError, "threads"),
    (lambda s: s.Advisor().keep("127", turn=0), ValueError, "1 to 6"),
    (lambda s: s.Advisor().keep([11, 5], turn=0), ValueError, "1 to 6"),
    (lambda s: s.Advisor().keep(125, turn=0), TypeError, "roll"),
    (lambda s: s.Advisor().keep("125"), ValueError, r"\(turn\)"),
    (lambda s: s.Advisor().keep("125", turn=True), TypeError, "turn"),
    (lambda s: s.Advisor().keep("125", turn=50.0), TypeError, "turn"),
    (lambda s: s.Advisor().keep("125", turn=2**40), ValueError, "turn"),
    (lambda s: s.Advisor().odds(score=[0, 0]), TypeError, "unknown keyword `score`"),
    (lambda s: s.Advisor().odds(scores=np.zeros(2)), TypeError, "scores"),
    (lambda s: s.Advisor().odds(scores=[0] * 9), ValueError, "9"),
    (lambda s: s.Advisor().keep_many(["15", "19"], turn=0), ValueError, "row 1: "),
    (lambda s: s.Advisor().keep_many(["15"], turn=[0, 0]), ValueError, "length"),
    (lambda s: s.Advisor().keep_many(["15"], turn=[True]), TypeError, "turn"),
    (lambda s: s.Advisor().keep_many(["15"], turn=[0.0]), TypeError, "turn"),
    (lambda s: s.Position.start("core").play("dance"), ValueError, "not a move"),
    (lambda s: s.solve(players=True), TypeError, "players"),
    (lambda s: s.solve(players=99), ValueError, "99"),
    (lambda s: s.simulate(["optimal", "best"]), ValueError, "best"),
    (lambda s: s.simulate(seed=-1), ValueError, "seed"),
    (lambda s: s.export("rows"), ValueError, "values, turns or policy"),
    (lambda s: s.export("turns", die=3), ValueError, "no column"),
    (lambda s: s.export("turns", dice=[1, 3]), TypeError, "tuple"),
    (lambda s: s.export("turns", max_rows=10), ValueError, "filter"),
    (lambda s: s.export("policy", "boxed", players=2), ValueError, "about [0-9,]{13} rows"),
    (lambda s: s.boundary("par"), ValueError, "no banking"),
    (lambda s: s.choose("wieghted"), ValueError, "weighted"),
    (lambda s: s.grade(lambda _: "keep 7", SHORT), ValueError, "the bot cannot play `keep 7`"),
    (lambda s: s.grade(lambda _: None, SHORT), TypeError, "a bot returns a move"),
    (lambda s: s.grade(lambda _: 1 / 0, SHORT), ZeroDivisionError, "division"),
]


@pytest.mark.parametrize(("call", "kind", "message"), WRONG)
def test_wrong_input(call: Callable[[Any], object], kind: type[Exception], message: str) -> None:
    with pytest.raises(kind, match=message):
        call(setaside)


def test_a_likely_slip_is_a_warning() -> None:
    with pytest.warns(UserWarning, match="scores only 2") as caught:
        Rules("boxed", four_of_a_kind=2)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_perfect_play_loses_nothing(rules: Rules) -> None:
    advisor = Advisor(rules)
    grade = setaside.grade(lambda position: advisor.advise(position).best, rules, games=10)
    assert (grade.loss, grade.mistakes, grade.worst) == (0, 0, ())
    assert grade.choices > 10 and grade.exact


@pytest.mark.parametrize("rules", GAMES[-4:], ids=repr)
def test_a_bots_positions_get_the_same_answers_by_their_facts(rules: Rules) -> None:
    advisor, draws = Advisor(rules), random.Random(2)
    seen: list[Position] = []

    def bot(position: Position) -> str:
        seen.append(position)
        return draws.choice(position.legal_moves()).line

    assert setaside.grade(bot, rules, games=20).loss > 0.05
    facts: dict[str, Any] = {"scores": [it.scores for it in seen]}
    if rules["game"] == "par":
        facts["kept"] = ["".join(map(str, it.kept)) for it in seen]
        if rules["ending"] == "rounds":
            facts["turns_left"] = [it.turns_left for it in seen]
    else:
        seen = [it for it in seen if it.turns_left is None]
        facts = {name: [getattr(it, name) for it in seen] for name in ("scores", "rolls_left")}
        facts["turn"] = [it.turn_total for it in seen]
        assert set(facts["rolls_left"]) == {0, 1, 2}
    many = advisor.keep_many(["".join(map(str, it.roll or ())) for it in seen], **facts)
    for row, position in enumerate(seen):
        best = advisor.advise(position).best
        assert many["line"][row] == (best.line if best else "farkle")
        assert not best or many["value"][row] == best.value


def test_a_game_for_lives_follows_a_run_of_hits_until_a_player_is_out() -> None:
    game = Game(Rules("thirty", lives=9), ["Ann", "Bob", "Cy"])
    game.play("666663", "bank 666663", "331245")
    assert (game.position.awaits, game.position.dice, game.position.hit) == ("hit", 4, 3)
    game.play("3124", "124")
    assert (game.scores, game.mover) == ((9, 0, 9), "Cy")
    game.play("-9")
    assert game.result == (1, 0, 0)


def test_the_lowest_sum_wins_at_threes() -> None:
    game = Game("threes", ["Ann", "Bob"])
    game.play("33312", "bank 33312", "+4")
    assert (game.scores, game.result) == ((3, 4), (1, 0))
    many = Advisor("threes").keep_many(["33366"])
    assert many["line"].tolist() == ["keep 333"]


def test_a_bots_loss_is_what_it_falls_short_of_half() -> None:
    advisor = Advisor(SHORT)

    def bot(position: Position) -> str:
        return advisor.play_as("bank-at:1500", position)

    grade = setaside.grade(bot, SHORT, games=2000, seed=3)
    program.assert_typed(grade, results.Grade)
    assert grade.interval[0] < 0.5 - grade.loss < grade.interval[1] < 0.45
    assert [it.cost for it in grade.worst] == sorted((it.cost for it in grade.worst), reverse=True)
    worst = grade.worst[0]
    assert (advisor.advise(worst.position).best, bot(worst.position)) == (
        worst.best,
        worst.played.line,
    )
    assert setaside.grade(bot, SHORT, games=20) == setaside.grade(bot, SHORT, games=20)


def test_a_position_under_other_rules_is_refused_and_spoils_nothing() -> None:
    advisor, foreign = Advisor(SHORT), Position(Rules("kcd", target=1000), "112346", scores=[0, 0])
    with pytest.raises(ValueError, match="different rules"):
        advisor.advise(foreign)
    with pytest.raises(ValueError, match="different rules"):
        advisor.play_as("points", foreign)
    assert advisor.odds(scores=[0, 0]).exact
    assert dict(SHORT)["target"] == 2000


@pytest.mark.parametrize("rules", [*GAMES[3:], SHORT])
def test_a_move_has_the_points_of_its_option(rules: Rules) -> None:
    roll = "114456"[: rules["dice"]]
    position = Position(rules, roll, kept=())
    advice = Advisor(rules).advise(position)
    options = {it.line: (it.points, it.turn_total) for it in advice.options}
    assert {it.line: (it.points, it.turn_total) for it in position.legal_moves()} == options
    assert advice.best and Advisor(rules).keep_many([roll], kept=[])["line"] == [advice.best.line]


def test_a_run_of_hits_shows_its_worth() -> None:
    position = Position.start("thirty").play("666662").play("bank 666662")
    assert (position.hit_points, position.play("222345").hit_points) == (None, 6)
    with pytest.raises(ValueError, match="until the dice are rolled"):
        Advisor("thirty").advise(position)


def test_lists_and_combinations_take_natural_values() -> None:
    rules = Rules("core", barred=[(4050, 5000)], combinations={1234: 500})
    numpy: Any = {"1234": np.int64(500)}
    assert rules == Rules("core", barred=np.array([[4050, 5000]]), combinations=numpy)
    assert (rules["barred"], rules["combinations"]) == ([[4050, 5000]], {"1234": 500})
