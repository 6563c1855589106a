"""Grades a rule of thumb against perfect play."""

import setaside


def bot(position: setaside.Position) -> setaside.Move:
    """Keeps all that scores, and banks at 350."""
    moves = position.legal_moves()
    action = "bank" if max(move.turn_total for move in moves) >= 350 else "roll"
    return max(moves, key=lambda move: (move.points, move.action == action))


grade = setaside.grade(bot, "boxed", games=400, worst=3)
low, high = grade.interval
print(f"Wins {grade.wins:.1%} ({low:.1%} to {high:.1%}), and gives up {grade.loss:.1%} a game.")
for decision in grade.worst:
    at = decision.position
    print(
        f"At {at.scores} with {at.turn_total} aside and the roll {at.roll}:",
        f"{decision.played.line}, not {decision.best.line}, cost {decision.cost:.1%}.",
    )
