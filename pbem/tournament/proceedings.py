"""Follows an event's record, and allows each line only where an honest judge could have written it."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

from pbem.proof import Flaw, record
from pbem.proof.findings import listed
from pbem.proof.record import Written
from pbem.tournament import facts
from pbem.tournament.facts import NOBODY, Fact, Pair
from pbem.tournament.lots import LOTS, seed_of
from pbem.tournament.pairing import before_round, next_round
from pbem.tournament.sides import Bid, settle_bids
from pbem.tournament.standings import places
from pbem.tournament.state import Board, Leg, Tournament
from pbem.tournament.terms import MOST_ENTRANTS, MOST_GAMES, MOST_ROUNDS, NO_SHOWS, Terms


@dataclass
class Cited:
    """What the event says of one game; or of a walkover, which has none."""

    line: int
    leg: Leg
    scores: list[tuple[int, facts.Scored]] = field(
        default_factory=list
    )  # by line: the first, and corrections
    called_off: int = 0  # the line that changed its pairing


class Proceedings:
    """`follow` raises Flaw. `acts` lists what directors did, which no audit can call right or wrong."""

    def __init__(self, first: Written, announcement: Written) -> None:
        assert isinstance(first.entry, record.Offer)
        self._n, self._last = announcement.n, announcement.entry
        fact = self._read(announcement.entry.fact) if isinstance(announcement.entry, record.Event) else None
        if not isinstance(fact, facts.Announced):
            raise Flaw(self._n, "an event begins with its announcement")
        self._check_terms(fact.terms, first.entry)
        self.tournament = Tournament(fact.terms)
        self.games: dict[str, Cited] = {}
        self.walkovers: list[Cited] = []
        self.acts: list[str] = []
        self.paired = 0  # rounds that were worked out again here
        self.sealed: dict[int, int] = {}  # the round of each bid that is still closed, by its line
        self._bids: dict[int, Bid] = {}  # opened, and not yet spent
        self._sided: dict[int, int] = {}  # the line at which each player's latest game began
        self._seed = ""
        self._fact: Fact = fact

    def follow(self, line: Written) -> None:
        self._n, entry, tournament = line.n, line.entry, self.tournament
        match entry:
            case record.Event():
                self._note(self._read(entry.fact))
            case record.Offer():
                restored = isinstance(self._last, record.Restore) and not self._seed
                self._need(restored, "new chains are offered, which only a restore before the lots calls for")
            case record.Accept():
                self._in("closed")
                self._need(entry.phrase == tournament.phrase(), "the salt's phrase is not the entrants'")
            case record.Commit() | record.Beacon():
                self._in("closed")
            case record.Roll():
                self._need(not self._seed, "an event rolls only once")
                self._in("closed")
                thrown = (entry.chain, entry.why, entry.sides, len(entry.faces))
                self._need(
                    thrown == ("open", LOTS.why, LOTS.sides, LOTS.count), "it is not the roll of the lots"
                )
                self._seed = seed_of(entry.faces)
            case record.Seal():
                self._in("playing")
                self._need(tournament.terms.sides == "bid", "a bid is sealed, but sides are not bid for")
                self.sealed[line.n] = len(tournament.rounds)
            case record.Open():
                self._open(entry)
            case record.Note():
                self.acts.append(f"Line {line.n}: a note by {entry.by}: {entry.text}")
            case _:
                self._need(
                    isinstance(entry, record.Head | record.Restore | None),
                    f"an event's record has no {type(entry).__name__.lower()} lines",
                )
        self._last = entry

    def _need(self, holds: object, reason: str) -> None:
        if not holds:
            raise Flaw(self._n, reason)

    def _in(self, *stages: str) -> None:
        stage = self.tournament.stage
        self._need(
            stage in stages, f"this cannot be while the event is {stage.replace('entry', 'taking entries')}"
        )

    def _read(self, fields: dict[str, Any]) -> Fact:
        try:
            fact: Fact = msgspec.convert(fields, Fact)
        except (ValueError, OverflowError, msgspec.ValidationError) as error:
            raise Flaw(
                self._n, f"it is no fact that this version of pbem knows ({str(error)[:120]})"
            ) from None
        return fact

    def _check_terms(self, terms: Terms, offer: record.Offer) -> None:
        self._need(
            (terms.name, terms.ruleset, terms.dice) == (offer.game, offer.ruleset, offer.dice),
            "the announcement gives another name, ruleset or kind of dice than the offer",
        )
        self._need(
            0 <= terms.rounds <= MOST_ROUNDS
            and 1 <= terms.games <= MOST_GAMES
            and terms.legs <= (1 if terms.sides == "bid" else 2)
            and len({*terms.seats, ""}) == 3
            and len(set(terms.tie_breaks)) == len(terms.tie_breaks),
            "no event has such rounds, games, seats or tie-breaks",
        )

    def _note(self, fact: Fact) -> None:
        tournament, entrants = self.tournament, self.tournament.entrants
        match fact:
            case facts.Announced():
                raise Flaw(self._n, "the event is announced a second time")
            case facts.Entered():
                self._in("entry", "playing")
                self._need(fact.player not in entrants, f"player {fact.player} has already entered")
                self._need(len(entrants) < MOST_ENTRANTS, f"an event has at most {MOST_ENTRANTS} players")
                if tournament.stage == "playing":
                    self._act(f"admits player {fact.player} as a latecomer")
            case facts.Withdrew():
                self._withdrew(fact)
            case facts.Closed():
                self._in("entry")
                self._need(len(entrants) > 1, "fewer than two players have entered")
                rated = sorted(player for player, _ in fact.ratings)
                self._need(rated == sorted(entrants), "the ratings are not one for each entrant")
            case facts.Drawn():
                self._in("closed")
                self._need(fact.seed == self._seed != "", "the seed is not the faces of the event's roll")
            case facts.Paired():
                self._paired(fact)
            case facts.Began():
                self._began(fact)
            case facts.Scored():
                self._scored(fact)
            case facts.Finished():
                self._round_is_over()
                self._need(not next_round(tournament), "the event ends, but another round is due")
                self._need(
                    fact.places == places(tournament), "these are not the places that the results give"
                )
            case facts.Cancelled():
                self._in("entry", "closed", "playing")
                self.acts.append(f"Line {self._n}: the event is cancelled: {fact.reason}.")
        tournament.apply(fact)
        if isinstance(fact, facts.Began):
            self.games[fact.game] = Cited(self._n, tournament.current[fact.board].legs[fact.leg])
        self._fact = fact

    def _act(self, text: str) -> None:
        self.acts.append(f"Line {self._n}: a director {text}.")

    def _withdrew(self, fact: facts.Withdrew) -> None:
        self._in("entry", "playing")
        self._need(fact.player in self.tournament.active, f"player {fact.player} is not in the event")
        if fact.by == "director":
            self._act(f"removes player {fact.player}")
        elif fact.by == "no-shows":
            missed = sum(
                result.how == "no-show" and not result.halves[board.players.index(fact.player)]
                for board in self.tournament.boards_by_player()[fact.player]
                for result in board.results()
            )
            self._need(missed >= NO_SHOWS, f"player {fact.player} has not had {NO_SHOWS} no-shows")

    def _round_is_over(self) -> None:
        self._in("playing")
        round = len(self.tournament.rounds)
        self._need(all(board.is_done for board in self.tournament.current), f"round {round} is not over")
        self._need(not self.sealed, f"the bid sealed at line {listed(list(self.sealed))} was never opened")
        self._bids.clear()

    def _paired(self, fact: facts.Paired) -> None:
        self._in("playing")
        tournament, last = self.tournament, len(self.tournament.rounds)
        if fact.round == last + 1 and not fact.by:
            self._round_is_over()
            self._compare(fact, next_round(tournament))
            self.paired += 1
            return
        self._need(fact.round == last > 0, f"round {fact.round} is not the one to be paired or changed")
        if fact.by:
            self._edited(fact)
        else:
            cause = self._fact
            self._need(
                isinstance(cause, facts.Scored) and cause.result.how == "corrected" and cause.round < last,
                f"round {last} is paired again, with no correction to call for it",
            )
            self._compare(fact, next_round(before_round(tournament, last)))
            self.acts.append(
                f"Line {self._n}: round {last} is paired again, by the rules, after that correction."
            )
        for board in tournament.current:
            if board.pair not in fact.pairs:
                self._call_off(board)

    def _compare(self, fact: facts.Paired, due: list[Pair]) -> None:
        self._need(due, f"the rules give no round {fact.round}")
        for given, wanted in zip(fact.pairs, due, strict=False):
            self._need(
                given == wanted,
                f"round {fact.round} has {_named(given)}, where the rules and the lots give {_named(wanted)}",
            )
        self._need(len(fact.pairs) == len(due), f"round {fact.round} should have {len(due)} boards")

    def _edited(self, fact: facts.Paired) -> None:
        tournament = self.tournament
        old = [board.pair for board in tournament.current]
        players = [player for pair in fact.pairs for player in (pair.first, pair.second) if player]
        self._need(0 < len(fact.pairs) <= MOST_ENTRANTS, "no round has that many boards")
        self._need(len(players) == len(set(players)), "a player is paired twice in one round")
        self._need(tournament.entrants.keys() >= set(players), "someone is paired who has not entered")
        stages = [pair.stage for pair in old] if tournament.terms.is_knockout else [""] * len(fact.pairs)
        self._need([pair.stage for pair in fact.pairs] == stages, "the edit changes the shape of the bracket")
        new, gone = (
            listed([_named(pair) for pair in ones if pair not in others]) or "nothing"
            for ones, others in ((fact.pairs, old), (old, fact.pairs))
        )
        self._act(f"changes round {fact.round}: {new}, in place of {gone}")

    def _call_off(self, board: Board) -> None:
        self._spend_bids(board)
        for leg in board.legs:
            if leg.game:
                self._need(leg.result is None, f"the new pairing drops game {leg.game}, which has a result")
                self.games[leg.game].called_off = self._n

    def _open(self, entry: record.Open) -> None:
        self._need(entry.line in self.sealed, f"the bid at line {entry.line} was opened before")
        try:
            bid = Bid.read(entry.text)
        except ValueError:
            raise Flaw(self._n, f"what was sealed at line {entry.line} is not a bid") from None
        self._need(
            bid.round == self.sealed.pop(entry.line)
            and bid.player in self.tournament.entrants
            and bid.seat in self.tournament.terms.seats,
            f"the bid sealed at line {entry.line} names another round, or an unknown player or seat",
        )
        self._need(
            self._sided.get(bid.player, 0) < entry.line,
            f"the bid sealed at line {entry.line} was left out when its player's sides were given",
        )
        self._bids[entry.line] = bid

    def _spend_bids(self, board: Board) -> dict[int, Bid]:
        """Each player's last, by its line."""
        spent = {n: self._bids.pop(n) for n in sorted(self._bids) if self._bids[n].player in board.players}
        return {n: spent[n] for n in {bid.player: n for n, bid in spent.items()}.values()}

    def _leg(self, round: int, board: int, leg: int) -> tuple[Board, Leg]:
        rounds = self.tournament.rounds
        boards = rounds[round - 1] if 0 < round <= len(rounds) else []
        self._need(0 <= board < len(boards) and 0 <= leg < len(boards[board].legs), "no such game was paired")
        return boards[board], boards[board].legs[leg]

    def _began(self, fact: facts.Began) -> None:
        self._in("playing")
        board, leg = self._leg(len(self.tournament.rounds), fact.board, fact.leg)
        self._need(not (leg.game or leg.result), "that board already has its game")
        self._need(
            fact.game and fact.game not in self.games, f"the game {fact.game!r} cannot be counted here"
        )
        bids = self._spend_bids(board)
        self._need(sorted(fact.bids) == sorted(bids), "the bids that it cites are not its players' last")
        due = settle_bids(self.tournament, board, list(bids.values())) if bids else (leg.swapped, None)
        self._need(
            (fact.swapped, fact.handicap) == due,
            f"the sides or the handicap of {fact.game} are not what the {'bids give' if bids else 'pairing gives'}",
        )
        self._sided |= dict.fromkeys(board.players, self._n)

    def _scored(self, fact: facts.Scored) -> None:
        self._in("playing", "finished")
        (board, leg), result = self._leg(fact.round, fact.board, fact.leg), fact.result
        gone = [self.tournament.entrants[player].withdrawn for player in board.players]
        self._need(result.halves in ((2, 0), (1, 1), (0, 2), (0, 0)), "no game ends with such a score")
        self._need(
            (result.how == "corrected") == (leg.result is not None),
            "a game has one result, and after it only corrections",
        )
        if not leg.game:
            self._need(
                any(gone)
                and result.how == "withdrawal"
                and result.halves == tuple(2 * (not one) for one in gone),
                "a game that was never made is scored, and not as a withdrawal calls for",
            )
            self.walkovers.append(Cited(self._n, leg, [(self._n, fact)]))
            return
        if result.how == "withdrawal":
            self._need(
                all(one or halves for one, halves in zip(gone, result.halves, strict=True)),
                f"{leg.game} is lost by the withdrawal of a player who has not withdrawn",
            )
        self.games[leg.game].scores.append((self._n, fact))
        if leg.result:
            change = f"{_score(leg.result)} to {_score(result)}{f' ({fact.reason})' * bool(fact.reason)}"
            self._act(f"corrects {leg.game}, {_named(board.pair)}, from {change}")
        elif result.how in ("adjudicated", "void"):
            how = "adjudicates" if result.how == "adjudicated" else "gives no result for"
            self._act(f"{how} {leg.game}, {_named(board.pair)}: {_score(result)}")


def _named(pair: Pair) -> str:
    if NOBODY not in (pair.first, pair.second):
        return f"#{pair.first} v #{pair.second}"
    return f"a bye for #{pair.first or pair.second}" if pair.first or pair.second else "an empty board"


def _score(result: facts.Result) -> str:
    return "-".join(("0", "0.5", "1")[half] for half in result.halves)
