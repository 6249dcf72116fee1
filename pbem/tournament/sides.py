"""Who plays which side: evenly, or by sealed bids."""

import re
from dataclasses import dataclass

from pbem.tournament.facts import Pair
from pbem.tournament.state import Board, Tournament


class Balance:
    """How often each player has had the first seat more than the second, and which they had last."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self.surplus = dict.fromkeys(tournament.entrants, 0)
        self._last = dict.fromkeys(tournament.entrants, 0)
        for board in tournament.boards():
            for leg in board.legs:
                for player, step in zip(board.seated(leg), (1, -1), strict=True):
                    self.surplus[player] += step
                    self._last[player] = step

    def pair(self, one: int, other: int, stage: str = "") -> Pair:
        """For the next round. The first seat goes to whoever has had it less, then not last, then by lot."""
        round = len(self._tournament.rounds) + 1
        first, second = sorted(
            (one, other),
            key=lambda player: (
                self.surplus[player],
                self._last[player],
                self._tournament.lot("side", round, player),
            ),
        )
        return Pair(first, second, stage)


@dataclass(frozen=True)
class Bid:
    round: int
    player: int
    points: int
    seat: str

    def __str__(self) -> str:
        return f"round {self.round} player {self.player} bids {self.points} for {self.seat}"

    @classmethod
    def read(cls, text: str) -> "Bid":
        found = re.fullmatch(r"round (\d{1,9}) player (\d{1,9}) bids (\d{1,9}) for (\S+)", text)
        if found is None:
            raise ValueError("it is not a bid")
        return cls(int(found[1]), int(found[2]), int(found[3]), found[4])


def settle_bids(tournament: Tournament, board: Board, bids: list[Bid]) -> tuple[bool, tuple[str, int] | None]:
    """Whether the board's sides are swapped, and the handicap. A side that only one player wants costs nothing."""
    if not bids:
        return False, None
    best = max(bids, key=lambda bid: (bid.points, tournament.lot("bid", bid.round, bid.player)))
    swapped = board.players.index(best.player) != tournament.terms.seats.index(best.seat)
    contested = sum(bid.seat == best.seat for bid in bids) > 1
    return swapped, (best.seat, best.points) if contested and best.points else None
