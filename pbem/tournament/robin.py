"""All play all, by the circle method. Games that latecomers and edits leave over are fitted in, or follow."""

from collections import Counter
from itertools import combinations

from pbem.tournament.facts import NOBODY, Pair
from pbem.tournament.matching import cheapest_pairs
from pbem.tournament.state import Tournament


def rounds_of(tournament: Tournament) -> int:
    count = len(tournament.starters)
    return (count - 1 + count % 2) * tournament.terms.cycles


def meetings(tournament: Tournament) -> Counter[frozenset[int]]:
    return Counter(frozenset(board.players) for board in tournament.boards())


def oriented(tournament: Tournament, one: int, other: int, met: int) -> Pair:
    """Sides by the seeds' parity, which gives each player both equally often. They swap at each further meeting."""
    seeds = list(tournament.entrants)
    high, low = sorted((seeds.index(one), seeds.index(other)))
    first, second = (high, low) if (high + low + met + tournament.lot("sides")) % 2 else (low, high)
    return Pair(seeds[first], seeds[second])


def next_round(tournament: Tournament) -> list[Pair]:
    entrants, met, round = tournament.entrants, meetings(tournament), len(tournament.rounds)
    owed = {
        frozenset(pair): tournament.terms.cycles - met[frozenset(pair)]
        for pair in combinations(entrants, 2)
        if not all(entrants[player].withdrawn for player in pair)
    }
    planned = [_circle(tournament.starters, later) for later in range(round, rounds_of(tournament))]
    chosen = [pair for pair in (planned[0] if planned else []) if owed.get(frozenset(pair), 0) > 0]
    to_come = Counter(frozenset(pair) for pairs in planned for pair in pairs)
    busy = {player for pair in chosen for player in pair}
    spare = [
        pair
        for pair in combinations((player for player in entrants if player not in busy), 2)
        if owed.get(frozenset(pair), 0) > to_come[frozenset(pair)]
    ]
    chosen += (
        cheapest_pairs({pair: tournament.lot("pair", round + 1, *pair) % 2**40 for pair in spare})
        if spare
        else []
    )
    if not chosen and any(count > 0 for count in owed.values()):
        return [Pair(NOBODY, NOBODY)]  # this round of the plan has no game left, but a later one has
    return [oriented(tournament, *pair, met[frozenset(pair)]) for pair in chosen]


def _circle(players: list[int], round: int) -> list[tuple[int, int]]:
    fixed, *turning = [NOBODY, *players] if len(players) % 2 else players
    turn = round % len(turning)
    ring = [fixed, *turning[turn:], *turning[:turn]]
    return [(ring[at], ring[-1 - at]) for at in range(len(ring) // 2) if ring[at]]
