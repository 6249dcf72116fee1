"""A small position with given dice.

Lines are parted by semicolons: `Trial("unit prc-ssn1 at yellow-sea; unit us-sag1 at yellow-sea", 3, 6)`. Unless it
says otherwise, it is the Eurasian Op phase of turn 1 of `red-dragon`, with empty pools and the marker `open-ended`,
which turns off the sudden deaths and VP for missing units that a bare board would bring. A `markers` line replaces
every marker. Play stops at the first die that is not given, such as the next random event. `Trial(None)` starts
before the set-up.
"""

from pbem.engine import load_ruleset
from tests.games.trial import BaseTrial

RULES = load_ruleset("red-dragon-green-crescent")
NO_EVENT = (6, 6, 6)


class Trial(BaseTrial):
    def __init__(self, position, *dice, options="", scenario=""):
        if position is not None:
            usual = RULES.blank(RULES.setup(scenario, options.split())).markers
            position = f"markers open-ended {' '.join(usual)}; {position}"
        super().__init__(RULES, position, dice, options, scenario)

    def coalition(self, *lines):
        self.verdict = self.send("coalition", *lines)
        return self

    def eurasian(self, *lines):
        self.verdict = self.send("eurasian", *lines)
        return self

    def at(self, unit):
        """Its zone or area, or None if it is not in play."""
        return self.game.pieces[unit].area if unit in self.game.pieces else None

    def steps(self, *units):
        game = self.game
        return [game.row(id).steps - game.pieces[id].reduced if id in game.pieces else 0 for id in units]

    def told_to(self, seat):
        return " ".join(e.text for e in self.session.events if e.kind == "note" and e.is_for(seat))
