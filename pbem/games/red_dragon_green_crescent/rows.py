"""A row of each component table."""

from typing import Literal

from msgspec import Struct, field

Words = tuple[str, ...]
Factors = tuple[int, int, int, int]  # against ground, air, submarines, surface ships


class AreaRow(Struct, frozen=True):
    id: str
    code: str
    name: str
    map: Words
    kind: Literal["sea", "land", "island", "small-island", "enclave", "display", "unplayable"]
    nation: str = ""
    base: Literal["yes", "no"] = "no"
    stack: int = 0  # 0 is no limit
    invadable: Literal["yes", "no"] = "no"
    tags: frozenset[str] = frozenset()
    entry: Words = ()
    aliases: Words = ()
    x: tuple[int, ...] = ()
    y: tuple[int, ...] = ()
    source: str = ""


class LinkRow(Struct, frozen=True):
    one: str = field(name="from")
    other: str = field(name="to")
    kind: Literal["sea", "land", "coast", "box"]
    gate: str = ""
    name: str = ""


class UnitRow(Struct, frozen=True):
    id: str
    name: str
    nation: str
    cls: Literal["ground", "air", "surface", "sub", "hypersonic"] = field(name="class")
    type: str
    ag: int
    aa: int
    asub: int
    asurf: int
    steps: Literal[1, 2] = 1
    size: str = ""
    reduced_ag: int = 0
    reduced_aa: int = 0
    reduced_asub: int = 0
    reduced_asurf: int = 0
    capacity: int = 0
    tags: frozenset[str] = frozenset()
    decade: str = ""
    option: str = ""
    source: str = ""

    @property
    def is_ship(self) -> bool:
        return self.cls in ("surface", "sub")

    @property
    def bulk(self) -> int:
        """7.2, 9.9: in brigades."""
        return 3 if self.size in ("division", "corps") else 1

    def factors(self, reduced: bool = False) -> Factors:
        if reduced:
            return self.reduced_ag, self.reduced_aa, self.reduced_asub, self.reduced_asurf
        return self.ag, self.aa, self.asub, self.asurf


class NationRow(Struct, frozen=True):
    id: str
    name: str
    eurasian_roll: int = 0
    coalition_roll: int = 0
    no_intervention: Words = ()
    partners: Words = ()
    never_with: Words = ()
    at_sea: int = 0
    redeploy_to: Words = ()


class LimitRow(Struct, frozen=True):
    """7.9. An empty cell is no limit."""

    nation: str = ""
    units: Words = ()
    may_be_in: Words = ()
    may_strike: Words = ()
    by: tuple[Literal["land", "sea", "airlift", "drop"], ...] = ()
    astride: Words = ()
    not_astride: Words = ()
    enters: Words = ()  # in spite of the area's `entry`
    repairs: Words = ()
    note: str = ""
    source: str = ""

    @property
    def rule(self) -> str:
        return next((word.rstrip(";:") for word in self.source.split() if word[0].isdigit()), "7.9")


class OpRow(Struct, frozen=True):
    id: str
    name: str
    verb: Words
    side: Literal["both", "coalition", "eurasian"]
    units: Words = ()
    steps: Words = ()
    range: int | Literal["map", "any"] = 0
    max_seas: int | None = None
    max_units: int | None = None
    uses: int | None = None
    figures: Words = ()
    option: Words = ()  # any one of them
    source: str = ""


class EventRow(Struct, frozen=True):
    id: str
    name: str
    map: Words
    first_die: int
    other_two: tuple[int, ...]
    effect: Words
    disposition: Literal["remove", "remains", "available", "reset"]
    when: Words = ()
    source: str = ""


class ScenarioRow(Struct, frozen=True):
    id: str
    name: str
    rule: str
    maps: Words
    events: Literal["yes", "no"]
    first: Literal["eurasian", "coalition", "roll"]
    ops: int
    checked: Literal["eurasian-op", "at-once", "turn-end"]
    turns: int = 0  # 0 is no limit
    markers: Words = ()
    eurasian_wins_at: int | None = None
    coalition_wins_at: int | None = None
    at_time_limit: Literal["", "coalition", "eurasian", "both-lose"] = ""
    sudden_death: Words = ()


class OptionRow(Struct, frozen=True):
    id: str
    name: str
    rule: str
    scenarios: Words
    decade: str = ""
    effect: str = ""
    does: Words = ()  # effects, as in events.csv, before the set-up
    implies: Words = ()
    excludes: Words = ()
    needs: Words = ()  # any one of them

    @property
    def is_variant(self) -> bool:
        return self.rule in ("19.1", "19.2", "19.3")


class SetupRow(Struct, frozen=True):
    scenario: Words
    unit: str
    area: str
    decade: str = ""
    option: str = ""
    astride: str = ""
    choice: Words = ()
    swap: Words = ()
    when: str = ""
    # The option takes a standard unit of these kinds, of its owner's choice; `unit` is the usual one.
    takes: Words = ()
    among: Literal["", "start", "pool"] = field(name="from", default="")


class AllowanceRow(Struct, frozen=True):
    """Places at set-up that a few units may take besides their own."""

    id: str
    nations: Words
    units: Words
    most: int
    pool: Literal["yes", "no"]
    places: Words
    option: str = ""
    when: Words = ()
    stage: Literal["", "after"] = ""
    map: Literal["", "a", "b"] = ""  # only for units whose own place is on that map
    source: str = ""


class ArrivalRow(Struct, frozen=True):
    nation: str
    units: Words
    places: Words


class VpRow(Struct, frozen=True):
    scenario: Words
    kind: Literal["held", "while", "turn", "each", "pair", "once"]
    what: Literal[
        "eurasian-control", "eurasian-conquest", "coalition-control", "eurasian-ships", "korea-won", "indo-pak-won",
        "carrier-lost", "sag-lost", "air-lost", "unit-lost", "mined", "none-on-map", "no-ships-on-map-b",
        "lr-attack", "suez-blocked", "ship-exited",
    ]  # fmt: skip
    subject: Words
    vp: int
    note: str = ""
    when: Words = ()
    types: Words = ()
    checked: Literal["", "turn-end"] = ""


class MarkerRow(Struct, frozen=True):
    id: str
    name: str
    kind: str
    nation: str = ""
    count: int = 0
    meaning: str = ""


class ObjectiveRow(Struct, frozen=True):
    roll: int
    name: str
    taiwan: int
    korea: int
    spratly: int
    marianas: int


class KoreaRow(Struct, frozen=True):
    roll: int
    outcome: Literal["coalition-wins", "stalemate", "eurasian-wins"]
    eurasian_loses: int | Literal["all"]
    coalition_loses: int | Literal["all"]
    coalition_may_lose_air: Literal["yes", "no"]


class IndoPakRow(Struct, frozen=True):
    roll: int
    outcome: Literal["india-wins", "continues", "pakistan-wins"]
    india_loses_air: int | Literal["all"]
    pakistan_loses_air: int | Literal["all"]


class LevelRow(Struct, frozen=True):
    average_at_least: float
    result: str
