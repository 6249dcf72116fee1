"""An event's boards, laid out as rounds, a cross-table or a bracket."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pbem.tournament.knockout import winner_of
from pbem.tournament.standings import Standing, figure
from pbem.tournament.state import Board, Tournament


@dataclass(frozen=True)
class Mark:
    """One game in a cross-table."""

    score: str
    game: str = ""
    against: int = 0  # the opponent's row, in a Swiss


@dataclass(frozen=True)
class Slot:
    """A player's line in a bracket."""

    player: int
    score: str
    goes_on: bool


@dataclass(frozen=True)
class Meeting:
    slots: Sequence[Slot]
    games: Sequence[str]


def cross_table(tournament: Tournament, rows: Sequence[Standing]) -> list[list[list[Mark]]]:
    """A row for each player; a column for each round of a Swiss, and otherwise for each opponent."""
    numbers = {row.player: number for number, row in enumerate(rows, 1)}
    is_swiss = tournament.terms.format == "swiss"
    width = len(tournament.rounds) if is_swiss else len(rows)
    table: list[list[list[Mark]]] = [[[] for _ in range(width)] for _ in rows]
    for round, boards in enumerate(tournament.rounds):
        for board in boards:
            for player in filter(numbers.__contains__, board.players):
                other, cells = numbers.get(board.opponent(player), 0), table[numbers[player] - 1]
                if is_swiss and not board.legs:
                    cells[round].append(Mark("bye"))
                for leg in board.legs if other else ():
                    score = "0½1"[leg.result.halves[board.players.index(player)]] if leg.result else "live"
                    cells[round if is_swiss else other - 1].append(Mark(score, leg.game, other * is_swiss))
    return table


def brackets(tournament: Tournament) -> dict[str, dict[str, list[Meeting]]]:
    """By their titles, each with its stages so far. Empty boards stay, to keep the shape."""
    is_double = tournament.terms.format == "double-elimination"
    titles = {"W": "Main bracket" if is_double else "Bracket", "L": "Second-chance bracket", "F": "Final"}
    found: dict[str, dict[str, list[Meeting]]] = {title: {} for title in titles.values()}
    for board in tournament.boards():
        stage = board.pair.stage
        name = {"F1": "The final", "F2": "Its replay"}.get(stage, f"Stage {stage[1:]}")
        found[titles[stage[0]]].setdefault(name, []).append(_meeting(tournament, board))
    return {title: stages for title, stages in found.items() if stages}


def _meeting(tournament: Tournament, board: Board) -> Meeting:
    winner = winner_of(tournament, board) if board.is_done else None

    def score(player: int) -> str:
        return figure(Fraction(board.halves(player), 2)) if board.results() else "" if board.legs else "bye"

    slots = [Slot(player, score(player), player == winner) for player in board.players if player]
    return Meeting(slots, [leg.game for leg in board.legs if leg.game])
