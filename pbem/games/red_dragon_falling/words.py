"""Phrases that events, refusals and the view share."""

from collections.abc import Iterable, Sequence

from pbem.games.red_dragon_falling.state import Game, Piece

TERRAIN_NAMES = {"hdp": "dense population", "all-sea": "sea"}


def side(seat: str) -> str:
    return f"the {seat.title()} side"


def opening(text: str) -> str:
    """The text as it begins a sentence."""
    return text[:1].upper() + text[1:]


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def ids(pieces: Iterable[Piece]) -> str:
    return listed(piece.id for piece in pieces)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def faces(wanted: Sequence[int]) -> str:
    """What a die must show."""
    if len(wanted) > 2 and wanted[-1] - wanted[0] == len(wanted) - 1:
        return f"{wanted[0]} to {wanted[-1]}"
    return listed(wanted, "or")


def factors(game: Game, piece: Piece) -> str:
    """Attack, defence and movement dice, as on the counter."""
    return f"{game.attack_factor(piece)}-{game.defence_factor(piece)}-d{game.box.units[piece.id].move_dice}"


def whereabouts(game: Game, piece: Piece) -> str:
    """Completes "unit 38 is ..."."""
    if piece.hex:
        return f"{piece.side.title()}, at {game.label(piece.hex)}"
    if piece.side:
        return f"{piece.side.title()}, held off the map"
    if piece.due > game.turn:
        return f"on the turn track until turn {piece.due}"
    if piece.due:
        return "on the turn track, for either side to reclaim"
    return "not yet in play" if game.stage in ("taiwan", "garrisons", "units") else "out of the game"
