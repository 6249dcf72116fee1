"""Events on the pure model, with no judge and no games."""

from contextlib import suppress
from datetime import UTC, datetime
from random import Random

from pbem.orders import Illegal
from pbem.tournament import facts
from pbem.tournament.facts import Result
from pbem.tournament.pairing import edited, next_round, with_latecomer
from pbem.tournament.state import Tournament
from pbem.tournament.terms import Terms

COUNTS = range(2, 66)
WIN, DRAW, LOSS = (Result(halves, "played") for halves in ((2, 0), (1, 1), (0, 2)))
FORFEITS = [Result(halves, "no-show") for halves in ((2, 0), (0, 2), (0, 0))]


def drawn(count, format, seed=0, **terms):
    """Each player's number is their seed."""
    closes = datetime(2027, 3, 1, tzinfo=UTC)
    event = Tournament(
        Terms(name="cup", title="", ruleset="", seats=("a", "b"), format=format, closes=closes, **terms)
    )
    for player in range(1, count + 1):
        event.apply(facts.Entered(player, 9000 - player, ""))
    event.apply(facts.Closed(()))
    event.apply(facts.Drawn(f"{count}-{seed}"))
    return event


def pair(event):
    if pairs := next_round(event):
        event.apply(facts.Paired(len(event.rounds) + 1, tuple(pairs)))
    return pairs


def score(event, result_for):
    for board in event.current:
        gone = [event.entrants[one].withdrawn for one in board.players if one]
        for leg in board.legs:
            leg.result = (
                Result((2 * (not gone[0]), 2 * (not gone[1])), "withdrawal")
                if any(gone)
                else result_for(board)
            )


def any_result(rng, forfeits=FORFEITS):
    results = [WIN, LOSS] * 6 + [DRAW] * 3 + forfeits
    return lambda board: rng.choice(results)


def favourite(board):
    return WIN if board.pair.first < board.pair.second else LOSS


def disturb(event, rng, chance, kinds):
    """What may happen between a round's pairing and its games."""
    round = len(event.rounds)
    if "late" in kinds and round < 4 and rng.random() < chance:
        player = max(event.entrants) + 1
        event.apply(facts.Entered(player, 5000, ""))
        if pairs := with_latecomer(event, player):
            event.apply(facts.Paired(round, tuple(pairs), "director"))
        elif event.terms.is_knockout:
            del event.entrants[player]  # the judge refuses such an entry
    if "edit" in kinds and len(event.active) > 1 and rng.random() < chance:
        with suppress(Illegal):
            event.apply(facts.Paired(round, tuple(edited(event, *rng.sample(event.active, 2))), "director"))
    if "withdraw" in kinds and event.active and rng.random() < chance:
        event.apply(facts.Withdrew(rng.choice(event.active), "player"))


def play(event, result_for=None, kinds=(), chance=0.4, watch=lambda event: None):
    """To the end, which must come, with nobody twice in a round."""
    rng = Random(event.seed)
    while pair(event):
        assert len(event.rounds) <= (len(event.entrants) + 12) * max(2, event.terms.cycles + 1)
        disturb(event, rng, chance, kinds)
        players = [one for board in event.current for one in board.players if one]
        assert len(players) == len(set(players))
        watch(event)
        score(event, result_for or any_result(rng))
        watch(event)
    return event


def games_of(event):
    return [board for board in event.boards() if board.legs]


def surpluses(event):
    """For each player, the games in the first seat less those in the second."""
    surplus = dict.fromkeys(event.entrants, 0)
    for board in event.boards():
        for leg in board.legs:
            one, other = board.seated(leg)
            surplus[one] += 1
            surplus[other] -= 1
    return surplus
