"""A small position with given dice.

Lines are parted by semicolons: `Trial("phase un combat; unit 1/5 at 2210; unit 1/22 at 2310 is reduced", 3)`. Unless
it says otherwise, it is the UN's Movement Phase of turn 2, with 20 air points and no unit on the map or to come, and
the UN controls the hexes of its ground units. `Trial(None)` starts before the set-up.
"""

import pytest

from pbem.engine import Sandbox, load_ruleset
from pbem.orders import Illegal

RULES = load_ruleset("inchon")


class Trial(Sandbox):
    def __init__(self, position, *dice, options=""):
        setup = RULES.setup("", options.split())
        super().__init__(RULES, setup=setup, position=position and position.replace(";", "\n"), dice=dice)

    def un(self, *lines):
        self.verdict = self.send("un", *lines)
        return self

    def nkpa(self, *lines):
        self.verdict = self.send("nkpa", *lines)
        return self

    def then(self, *dice):
        """Play on, with these further dice."""
        self.roll(*dice)
        return self

    def refusal(self, seat, *lines):
        with pytest.raises(Illegal) as caught:
            self.send(seat, *lines)
        return caught.value

    def piece(self, unit):
        return self.game.pieces[unit]

    def at(self, unit):
        """Its hex, or None if it is not on the map."""
        return self.game.hex(unit) if unit in self.game.pieces else None

    def steps(self, *units):
        return [self.game.steps(unit) if unit in self.game.pieces else 0 for unit in units]

    def plan(self, seat):
        return [line.text for line in self.session.state.desks[seat].plan]

    def played(self, seat):
        return [e.text for e in self.session.events if e.kind in ("order", "answer") and e.seat == seat]

    def told_to(self, seat):
        return " ".join(e.text for e in self.session.events if e.kind == "note" and e.is_for(seat))

    @property
    def told(self):
        return " ".join(event.text for event in self.session.events if event.kind == "note")

    @property
    def asked(self):
        return [(seat, self.session.question(seat).topic) for seat in self.session.state.asked]

    @property
    def rolls(self):
        return [event.text for event in self.session.events if event.kind == "roll"]

    @property
    def winner(self):
        return self.session.outcome and self.session.outcome.winner
