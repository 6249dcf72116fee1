"""Tells a side's plan of the events that may wake it: `standing wake` and `on lost`."""

from collections.abc import Sequence

from pbem.engine import Papers, Referee
from pbem.games.red_dragon_falling.standing import Alarm, StandingWake
from pbem.games.red_dragon_falling.state import Game
from pbem.games.red_dragon_falling.words import listed


def alarm(ref: Referee, seat: str, event: Alarm, reason: str) -> None:
    def wanted(papers: Papers) -> bool:
        order = papers.standing(StandingWake)
        return order is not None and order.covers(event)

    ref.wake(seat, reason, wanted)


def note_loss(
    game: Game, ref: Referee, seat: str, units: Sequence[str], hex: str = "", *, city: bool = False
) -> None:
    """The seat has lost units and perhaps a hex, against its will."""
    ref.lost(seat, [*units, hex] if hex else units)
    if city:
        alarm(ref, seat, "city", f"you have lost {game.label(hex)}")
    if armies := [id for id in units if id in game.box.armies]:
        alarm(ref, seat, "army", f"you have lost army {listed(armies)}")
