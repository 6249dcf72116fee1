"""The time for a mail in a game's last turn, against its first."""

from contextlib import ExitStack, suppress
from random import Random
from statistics import median

from pbem.engine.selfplay import bot_mail
from pbem.judge.match import Match
from tools.bench.club import LINES_AHEAD, Bench, Club, board_games
from tools.bench.row import Row

_MOST_MAILS = 40  # of one turn
_SHORT_GAMES = 3  # the introductory game has few mails in a turn


class _Over(Exception):
    """Undoes the turn in which a game ended."""


def measure() -> list[Row]:
    first, *others = board_games()
    with ExitStack() as stack:
        bench = Bench(stack)
        return [_row(bench, first, _SHORT_GAMES), *(_row(bench, ruleset, 1) for ruleset in others)]


def _row(bench: Bench, ruleset: str, pairs: int) -> Row:
    early: list[float] = []
    late: list[float] = []
    with ExitStack() as stack:
        club = Club(bench, stack)
        for game in range(2 * pairs):
            club.start(ruleset, game)
            while not any(map(str.isdigit, club.match(game).state.turn)):  # the set-up is no turn
                _play_turn(club, game)
            with suppress(_Over):
                while game % 2:
                    _play_turn(club, game)
            club.send_reports(game)
        turns = [club.match(game).state.turn for game in range(2 * pairs)]
        timed = stack.enter_context(club.daemon())
        for _ in range(_MOST_MAILS):
            for game, turn in enumerate(turns):
                state = club.match(game).state
                if state.stage != "ended" and state.turn == turn:
                    (late if game % 2 else early).append(timed(club.next_mail(game)))
    return Row(
        f"time for a mail, last turn against first: {ruleset}",
        median(late) / median(early),
        1.5,
        False,
        f"{median(late) * 1000:.0f} ms ({len(late)} mails of {', '.join(turns[1::2])}) against "
        f"{median(early) * 1000:.0f} ({len(early)} of {turns[0]})",
    )


def _play_turn(club: Club, game: int) -> None:
    """Into the record and the game's history, but without mail, which would take too long."""
    with club.home.store.transaction():
        match = club.match(game)
        turn = match.state.turn
        while match.state.turn == turn:
            _play_mail(match)
            if match.state.stage == "ended":
                raise _Over
        for seat in match.state.seats.values():
            seat.seen = seat.seen_before = match.state.chapter
        match.save(None)


def _play_mail(match: Match) -> None:
    session = match.session
    question = session.question(session.state.asked[0])
    assert question is not None
    lines = bot_mail(session, question, Random(match.state.ledger.n), LINES_AHEAD)
    verdict = session.submit(question.seat, lines)
    assert not verdict.refused
    match.settle()
