"""The components, read and indexed."""

from collections import deque
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Literal

from msgspec import Struct, field

from pbem.board import ComponentError, Components
from pbem.engine import Kit

COALITION, EURASIAN = "coalition", "eurasian"
SEATS = (COALITION, EURASIAN)
OFF_MAP = ("pool", "aside", "out")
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


def _kinds(unit: UnitRow) -> frozenset[str]:
    """Every word by which a table may pick the unit out."""
    words = {"any", unit.id, unit.cls, unit.type.lower(), unit.size, *unit.tags}
    if unit.is_ship:
        words.add("naval")
    if unit.cls == "air" and "lr" not in unit.tags:
        words.add("sr")
    return frozenset(words - {""})


def known(file: str, number: int, what: str, words: Iterable[str], among: Iterable[str]) -> None:
    """Refuse a cell that names something unknown. `number` is the row's, as a spreadsheet counts."""
    if strange := sorted(set(words).difference(among, [""])):
        raise ComponentError(f'{file}.csv, row {number}: "{strange[0]}" is not {what}')


class Box(Kit):
    def __init__(self, components: Components) -> None:
        table = components.table
        self.areas = {row.id: row for row in table("areas", AreaRow)}
        self.links = table("links", LinkRow)
        self.units = {row.id: row for row in table("units", UnitRow)}
        self.nations = {row.id: row for row in table("nations", NationRow)}
        self.ops = {row.id: row for row in table("ops", OpRow)}
        self.events = {row.id: row for row in table("events", EventRow)}
        self.scenarios = {row.id: row for row in table("scenarios", ScenarioRow)}
        self.options = {row.id: row for row in table("options", OptionRow)}
        self.setup = table("setup", SetupRow)
        self.allowances = {row.id: row for row in table("allowances", AllowanceRow)}
        self.arrivals = table("arrivals", ArrivalRow)
        self.limit_rows = table("limits", LimitRow)
        self.vp_rows = table("vp", VpRow)
        self.markers = {row.id: row for row in table("markers", MarkerRow)}
        self.hyperwar = {id: row for id, row in self.markers.items() if row.kind == "hyperwar"}
        self.objectives = {row.roll: row for row in table("objectives", ObjectiveRow)}
        self.korea = {row.roll: row for row in table("korea", KoreaRow)}
        self.indo_pak = {row.roll: row for row in table("indo-pak", IndoPakRow)}
        self.levels = [
            (Fraction(str(row.average_at_least)), row.result) for row in table("tournament", LevelRow)
        ]
        # By id: where it is used, and what each face gives.
        self.rolls = {
            row["id"]: (row["used_in"].split(), [row[str(face)] for face in range(1, 7)])
            for row in components.cells("rolls")
        }
        self.statuses = {
            scenario: {row["id"]: row.get(scenario) or "out" for row in components.cells("nations")}
            for scenario in self.scenarios
        }
        self.kinds = {id: _kinds(unit) for id, unit in self.units.items()}
        self.all_kinds = frozenset().union(*self.kinds.values())
        self._check_names()

        self.seas = frozenset(id for id, area in self.areas.items() if area.kind == "sea")
        self.displays = frozenset(id for id, area in self.areas.items() if area.kind == "display")
        self.lands = frozenset(
            id for id, area in self.areas.items() if area.kind not in ("sea", "display", "unplayable")
        )
        self.ground = frozenset(id for id, unit in self.units.items() if unit.cls == "ground")
        self.ships = frozenset(id for id, unit in self.units.items() if unit.is_ship)
        self.nation_of = {id: unit.nation for id, unit in self.units.items()}
        # For each area, its neighbours and the gate on the way to each.
        self.sea_links, self.land_links, self.coasts = map(self._linked, ("sea", "land", "coast"))
        self.figures = {id: _figures(op) for id, op in self.ops.items()}
        self.vp = {
            scenario: [row for row in self.vp_rows if {scenario, "any"} & set(row.scenario)]
            for scenario in self.scenarios
        }
        self.in_play = {
            id: frozenset(
                area.id
                for area in self.areas.values()
                if set(area.map) & set(scenario.maps) and area.kind != "unplayable"
            )
            for id, scenario in self.scenarios.items()
        }
        self.limits = {id: self._narrowest(unit) for id, unit in self.units.items()}
        self.may_be_in = {id: self.places(limit.may_be_in) for id, limit in self.limits.items()}
        self.may_strike = {id: self.places(limit.may_strike) for id, limit in self.limits.items()}
        self._flights: dict[tuple[str, int, int | None, frozenset[str]], frozenset[str]] = {}

    def is_(self, unit: str, *kinds: str) -> bool:
        """Whether the unit has any of these ids, classes, types, sizes or tags."""
        return not self.kinds[unit].isdisjoint(kinds)

    def name(self, area: str) -> str:
        return self.areas[area].name

    def places(self, words: Iterable[str]) -> frozenset[str]:
        """The areas that a cell of limits.csv lists."""
        found: set[str] = set()
        for word in words:
            if word.startswith("map-"):
                found.update(id for id, area in self.areas.items() if word[4:] in area.map)
            else:
                found.update(self.seas if word == "any-sea" else [word])
        return frozenset(found)

    def flight(self, start: str, links: int, seas: int | None, barred: frozenset[str]) -> frozenset[str]:
        """9.4.2: the areas within `links`, over at most `seas` zones. A `barred` area may only end the flight."""
        key = start, links, seas, barred
        if key not in self._flights:
            if len(self._flights) > 5000:
                self._flights.clear()
            seen, queue = {(start, 0)}, deque([(start, 0, 0)])
            while queue:
                area, flown, wet = queue.popleft()
                if flown == links or (area != start and (area in barred or area in self.displays)):
                    continue
                for other, gate in (self.sea_links[area] | self.land_links[area] | self.coasts[area]).items():
                    over = wet + (other in self.seas)
                    if (
                        not gate.startswith("option:")
                        and (seas is None or over <= seas)
                        and (other, over) not in seen
                    ):
                        seen.add((other, over))
                        queue.append((other, flown + 1, over))
            self._flights[key] = frozenset(area for area, _ in seen)
        return self._flights[key]

    def _linked(self, kind: str) -> Mapping[str, dict[str, str]]:
        linked: dict[str, dict[str, str]] = {id: {} for id in self.areas}
        for link in self.links:
            if link.kind == kind:
                linked[link.one][link.other] = linked[link.other][link.one] = link.gate
        return linked

    def _narrowest(self, unit: UnitRow) -> LimitRow:
        rows = [row for row in self.limit_rows if row.nation == unit.nation and self.is_(unit.id, *row.units)]
        return min(rows, key=lambda row: (unit.id not in row.units, len(row.units)), default=LimitRow())

    def _check_names(self) -> None:
        places = [*self.areas, "map-a", "map-b", "any-sea"]
        for number, area in enumerate(self.areas.values(), 2):
            known("areas", number, "a nation", [area.nation], self.nations)
        for number, link in enumerate(self.links, 2):
            known("links", number, "an area", [link.one, link.other], self.areas)
            gates = ("skip", "malacca", "at-war", "suez", "op", "unit", "option")
            known("links", number, "a gate", [link.gate.partition(":")[0]], gates)
        for number, unit in enumerate(self.units.values(), 2):
            known("units", number, "a nation", [unit.nation], self.nations)
        for number, limit in enumerate(self.limit_rows, 2):
            known("limits", number, "a kind of unit", limit.units, self.all_kinds)
            listed = [*limit.may_be_in, *limit.may_strike, *limit.astride, *limit.not_astride, *limit.repairs]
            known("limits", number, "an area", listed, places)
        for number, row in enumerate(self.setup, 2):
            known("setup", number, "a unit", [row.unit], self.units)
            known("setup", number, "an area", [row.area, row.astride], [*self.areas, *OFF_MAP])
            known("setup", number, "an option", [row.option], self.options)
        for number, arrival in enumerate(self.arrivals, 2):
            known("arrivals", number, "an area", arrival.places, [*self.areas, "aside"])


def _figures(op: OpRow) -> dict[str, Words]:
    """`at:taiwan,okinawa shots:4` as {"at": ("taiwan", "okinawa"), "shots": ("4",)}."""
    return {name: tuple(value.split(",")) for name, _, value in (one.partition(":") for one in op.figures)}
