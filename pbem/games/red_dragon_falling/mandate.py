"""Section 4: Mandate of Heaven Points, and the ways to win, lose and draw."""

from pbem.engine import Referee
from pbem.games.red_dragon_falling.state import SEATS, Game, enemy_of
from pbem.games.red_dragon_falling.words import counted, opening, side


def spend(game: Game, ref: Referee, seat: str, mhp: int) -> None:
    deduct(game, ref, seat, mhp, "pays")
    end_at_zero(game, ref)


def deduct(game: Game, ref: Referee, seat: str, mhp: int, verb: str) -> None:
    game.mhp[seat] = max(0, game.mhp[seat] - mhp)
    ref.tell(f"{opening(side(seat))} {verb} {mhp} MHP, and has {game.mhp[seat]} left.")


def pull_chits(game: Game, ref: Referee, seat: str, count: int) -> None:
    """5.7: they stay face down until the end of the turn."""
    if count:
        game.chits[seat] += count
        ref.tell(
            f"{opening(side(seat))} draws {counted(count, 'chit')} face down, and holds {game.chits[seat]}."
        )


def end_at_zero(game: Game, ref: Referee) -> None:
    """4.6; 5.7 for both at once."""
    spent = [seat for seat in SEATS if game.mhp[seat] == 0]
    if len(spent) == len(SEATS):
        ref.end(None, "both sides ran out of MHP at once")
    if spent:
        ref.end(enemy_of(spent[0]), f"{side(spent[0])} ran out of MHP")


def income(game: Game, seat: str) -> int:
    """4.2, 14.3: one for each city, and one for the dam."""
    return list(game.garrisons.values()).count(seat)


def holds_both_banks(game: Game, seat: str) -> bool:
    return all(game.cities_by_bank(seat).values())


def winning_total(enemy_mhp: int) -> int:
    """4.7: the least MHP that is 150% of the enemy's."""
    return (3 * enemy_mhp + 1) // 2


def judge_victory(game: Game, ref: Referee) -> None:
    """4.7."""
    leader = max(SEATS, key=game.mhp.__getitem__)
    ours, theirs = game.mhp[leader], game.mhp[enemy_of(leader)]
    if ours < winning_total(theirs):
        ref.end(None, f"{ours} MHP against {theirs} is short of the 150% needed")
    if not holds_both_banks(game, leader):
        ref.end(
            None, f"{side(leader)} has {ours} MHP against {theirs}, but no city on one bank of the Yangtze"
        )
    ref.end(leader, f"{ours} MHP against {theirs}, with cities on both banks of the Yangtze")
