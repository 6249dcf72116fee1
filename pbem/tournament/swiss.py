"""Swiss pairing, as one weighted matching. Its costs are part of the record's format, since audits pair again."""

from collections import Counter
from itertools import combinations

from pbem.tournament.facts import NOBODY, Pair
from pbem.tournament.matching import cheapest_pairs
from pbem.tournament.sides import Balance
from pbem.tournament.standings import halves_of
from pbem.tournament.state import Tournament

# Each outweighs all that follow it, summed over a round. The lots make the best matching unique.
_THIRD_TIME = 1 << 104  # someone would have one side three times more than the other
_SCORE = 1 << 78
_SIDE = 1 << 68
_FOLD = 1 << 40
_LOT = 1 << 31


def rounds_of(tournament: Tournament) -> int:
    count = len(tournament.starters)
    return tournament.terms.rounds or (count - 1).bit_length()


def next_round(tournament: Tournament) -> list[Pair]:
    """Nothing, once the rounds are played or no round is possible without a rematch or a second bye."""
    round, boards = len(tournament.rounds) + 1, tournament.boards_by_player()
    score = {player: halves_of(tournament, player, boards[player]) for player in tournament.active}
    ranked = sorted(score, key=lambda player: -score[player])
    if round > rounds_of(tournament) or len(ranked) < 2:
        return []
    rank, group = {player: at for at, player in enumerate(ranked)}, Counter(score.values())
    met = {player: {board.opponent(player) for board in boards[player]} for player in ranked}
    balance, even = Balance(tournament), tournament.terms.sides == "even"

    def cost(high: int, low: int) -> int:
        lot = tournament.lot("pair", round, high, low) % _LOT
        if low == NOBODY:  # the bye goes as far down as it can
            return (
                _SCORE * (score[high] - score[ranked[-1]] + 1) ** 2 * 2
                + _FOLD * (len(ranked) - rank[high]) ** 2
                + lot
            )
        clash = balance.surplus[high] * balance.surplus[low] * even
        # Within a score the upper half meets the lower; between scores, the last of one meets the first of the next.
        wanted = group[score[high]] // 2 if score[high] == score[low] else 1
        return (
            _THIRD_TIME * (clash >= 4)
            + _SCORE * (score[high] - score[low]) ** 2
            + _SIDE * (clash > 0)
            + _FOLD * (rank[low] - rank[high] - wanted) ** 2
            + lot
        )

    field = [*ranked, NOBODY] if len(ranked) % 2 else ranked
    pairs = cheapest_pairs(
        {pair: cost(*pair) for pair in combinations(field, 2) if pair[1] not in met[pair[0]]}
    )
    if 2 * len(pairs) < len(field):
        return []
    pairs.sort(key=lambda pair: (pair[1] == NOBODY, rank[pair[0]]))
    return [balance.pair(high, low) if low else Pair(high, NOBODY) for high, low in pairs]
