"""An event as its facts leave it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field

from pbem.proof import sha
from pbem.tournament import facts
from pbem.tournament.facts import NOBODY, Fact, Pair, Result
from pbem.tournament.terms import Terms

Stage = Literal["entry", "closed", "playing", "finished", "cancelled"]


class Entrant(Struct):
    rating: int
    phrase: str
    late: bool = False
    withdrawn: bool = False


class Leg(Struct):
    """One game on a board."""

    game: str = ""  # empty until it is offered, and for one that never is
    swapped: bool = False  # the board's second player has the first seat
    handicap: tuple[str, int] | None = None
    result: Result | None = None


class Board(Struct):
    pair: Pair
    legs: list[Leg]  # none for a bye

    @property
    def players(self) -> tuple[int, int]:
        return self.pair.first, self.pair.second

    @property
    def is_done(self) -> bool:
        return all(leg.result for leg in self.legs)

    def opponent(self, player: int) -> int:
        return self.pair.second if player == self.pair.first else self.pair.first

    def seated(self, leg: Leg) -> tuple[int, int]:
        """The players in the order of the game's seats."""
        return (self.pair.second, self.pair.first) if leg.swapped else self.players

    def results(self) -> list[Result]:
        return [leg.result for leg in self.legs if leg.result]

    def halves(self, player: int) -> int:
        return sum(result.halves[self.players.index(player)] for result in self.results())

    def margin(self, player: int) -> int:
        """In the game's own points."""
        at = self.players.index(player)
        return sum(result.points[at] - result.points[1 - at] for result in self.results())


class Tournament(Struct):
    terms: Terms
    stage: Stage = "entry"
    entrants: dict[int, Entrant] = field(default_factory=dict)  # once the lots are drawn, in order of seed
    seed: str = ""
    rounds: list[list[Board]] = field(default_factory=list)

    def lot(self, *label: object) -> int:
        """A random number that anyone can work out from the event's roll."""
        return int(sha(f"pbem-lot:{self.seed}:{':'.join(map(str, label))}"), 16)

    @property
    def active(self) -> list[int]:
        return [player for player, entrant in self.entrants.items() if not entrant.withdrawn]

    @property
    def starters(self) -> list[int]:
        """Those who were seeded, whether or not they are still in."""
        return [player for player, entrant in self.entrants.items() if not entrant.late]

    @property
    def current(self) -> list[Board]:
        return self.rounds[-1] if self.rounds else []

    def boards(self) -> Iterator[Board]:
        return (board for boards in self.rounds for board in boards)

    def boards_by_player(self) -> dict[int, list[Board]]:
        found: dict[int, list[Board]] = {player: [] for player in self.entrants}
        for board in self.boards():
            for player in filter(None, board.players):
                found[player].append(board)
        return found

    def find(self, game: str) -> tuple[int, int, int] | None:
        """Its round, from 1; and its board and leg, from 0."""
        for round, boards in enumerate(self.rounds, 1):
            for number, board in enumerate(boards):
                for at, leg in enumerate(board.legs):
                    if leg.game == game:
                        return round, number, at
        return None

    def phrase(self) -> str:
        """What the entrants together add to the dice."""
        return sha(":".join(sorted(entrant.phrase for entrant in self.entrants.values())))

    def apply(self, fact: Fact) -> None:
        match fact:
            case facts.Entered():
                self.entrants[fact.player] = Entrant(fact.rating, fact.phrase, late=self.stage != "entry")
            case facts.Withdrew() if self.stage == "entry":
                del self.entrants[fact.player]
            case facts.Withdrew():
                self.entrants[fact.player].withdrawn = True
            case facts.Closed():
                self.stage = "closed"
                for player, rating in fact.ratings:
                    self.entrants[player].rating = rating
            case facts.Drawn():
                self.stage, self.seed = "playing", fact.seed
                order = sorted(
                    self.entrants, key=lambda one: (-self.entrants[one].rating, self.lot("seed", one))
                )
                self.entrants = {player: self.entrants[player] for player in order}
            case facts.Paired():
                self._pair(fact)
            case facts.Began():
                self.current[fact.board].legs[fact.leg] = Leg(fact.game, fact.swapped, fact.handicap)
            case facts.Scored():
                self.rounds[fact.round - 1][fact.board].legs[fact.leg].result = fact.result
                self.stage = (
                    "playing"  # a correction opens a finished event again, until its places are given anew
                )
            case facts.Finished():
                self.stage = "finished"
            case facts.Cancelled():
                self.stage = "cancelled"

    def _pair(self, fact: facts.Paired) -> None:
        kept = {board.pair: board for board in self.rounds.pop()} if fact.round == len(self.rounds) else {}
        self.rounds.append([kept.get(pair) or self._board(pair) for pair in fact.pairs])

    def _board(self, pair: Pair) -> Board:
        legs = 0 if NOBODY in (pair.first, pair.second) else self.terms.legs
        return Board(pair, [Leg(swapped=bool(leg % 2)) for leg in range(legs)])
