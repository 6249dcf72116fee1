"""A tiny game that uses each of the engine's mechanisms, so that their tests need no real rulebook."""

from dataclasses import KW_ONLY
from typing import Annotated, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from pbem.board import Grid, HexBoard
from pbem.engine import Auto, Cell, Counter, Ground, HexMap, Question, Ruleset, Side, Table, View
from pbem.orders import Ahead, Count, Illegal, Line, Names, Order, Place, Standing, Unit, Word

OWNER = {"r1": "red", "r2": "red", "b1": "blue", "b2": "blue"}
ENEMY = {"red": "blue", "blue": "red"}


class Move(Order, verb="move"):
    """Move a man up to two hexes."""

    examples = ("move r1 to 0201",)
    unit: Unit
    _: KW_ONLY
    to: Place


class Attack(Order, verb="attack"):
    """Attack a man at any range."""

    unit: Unit
    _: KW_ONLY
    guard: Annotated[Count | None, Ahead] = None


class Guard(Order, verb="guard"):
    """Answer an attack."""

    count: Count


class Advance(Order, verb="advance"):
    """Take the dead man's hex."""

    choice: Literal["yes", "no"]


class Done(Order, verb="done"):
    """End your turn."""

    final = "1.3"


class StandingGuard(Standing, verb="standing guard"):
    """Answer attacks without being asked."""

    count: Count | Literal["ask"]
    _: KW_ONLY
    at: Place | None = None
    for_: Unit | None = None


class Trap(Order, verb="trap"):
    """Hide a trap, which stops a man who tries to enter its hex."""

    place: Place


class Man(Order, verb="man"):
    unit: Unit
    place: Place


class Turn(Order, verb="turn"):
    number: Count
    seat: Word


class State(Struct):
    men: dict[str, str]
    turn: int = 1
    seat: str = "red"
    trap: str | None = ""  # None until Blue has set it


class Duel(Ruleset[State]):
    name, title, latest_revision = "duel", "Duel", 2
    sides: ClassVar = {"red": Side("Red", "R", "#cc3311"), "blue": Side("Blue", "B", "#0077bb")}
    verbs = (Move, Attack, Guard, Advance, Done, StandingGuard, Trap)
    position_verbs = (Man, Turn)
    options = ("long", "traps")
    state = State
    broken = False  # tests set it, to have the rules crash after a die

    def __init__(self, revision):
        super().__init__(revision)
        self.board = HexBoard(self.components, Grid())
        self.names = Names(OWNER, self.board.hexes, self.board.named(), ["turn"])

    def start(self, setup):
        return State(
            {"r1": "0101", "r2": "0102", "b1": "0501", "b2": "0502"},
            trap=None if "traps" in setup.options else "",
        )

    def defaults(self, seat):
        return ["standing guard 0"]

    def step(self, game, ref):
        seat = game.seat
        if game.trap is None:
            game.trap = ref.ask(_question("blue", "Where is your trap?", [Trap("0301")], secret=True)).place
            return
        match ref.ask(self._action(game)):
            case Move() as move if game.trap and ref.hidden(lambda: game.trap == move.to, assume=False):
                ref.tell(f"{move.unit} is stopped by a trap.")
            case Move() as move:
                game.men[move.unit] = move.to
                ref.tell(f"{move.unit} goes to {move.to}.", places=[move.to])
            case Attack() as attack:
                self._attack(game, ref, attack.unit)
            case Done():
                ref.end_own_turn(seat)
                game.seat = ENEMY[seat]
                if seat == "blue":
                    if game.turn == 3:
                        ref.end(None, "three turns have passed")
                    game.turn += 1
                    ref.end_game_turn()

    def _attack(self, game, ref, target):
        seat = game.seat
        mine, theirs = ref.ask_sealed(
            [self._guard(game, seat, target), self._guard(game, ENEMY[seat], target)]
        )
        die = ref.roll(
            why=f"attack on {target}", seat=seat, wins=range(max(1, 4 - mine.count + theirs.count), 7)
        )
        if Duel.broken:
            raise KeyError(f"secret die {die}")
        ref.tell(f"Guards {mine.count} and {theirs.count}.")
        if die + mine.count - theirs.count < 4:
            return
        place = game.men.pop(target)
        ref.tell(f"{target} dies.")
        ref.succeeded(seat)
        ref.lost(ENEMY[seat], [target])
        if not self._men(game, ENEMY[seat]):
            ref.end(seat, "no enemy is left")
        advance = _question(
            seat, "Advance?", [Advance("no"), Advance("yes")], interruption=True, later=(Move, Attack, Done)
        )
        if ref.ask(advance).choice == "yes":
            game.men[self._men(game, seat)[0]] = place

    def _men(self, game, seat):
        return sorted(man for man in game.men if OWNER[man] == seat)

    def _action(self, game):
        seat, mine, theirs = game.seat, self._men(game, game.seat), self._men(game, ENEMY[game.seat])

        def check(order):
            if isinstance(order, Attack) and order.unit not in theirs:
                raise Illegal("2.1", f"{order.unit} is no enemy on the board")
            if isinstance(order, Move) and order.unit not in mine:
                raise Illegal("1.1", f"{order.unit} is not yours")
            if isinstance(order, Move) and self.board.grid.distance(game.men[order.unit], order.to) > 2:
                raise Illegal("1.2", f"{order.to} is too far")

        legal = [Done(), Move(mine[0], to=self.board.neighbours(game.men[mine[0]])[0]), Attack(theirs[0])]
        return _question(seat, "Move, attack or end your turn.", legal, check)

    def _guard(self, game, seat, target):
        def check(order):
            if order.count > 9:
                raise Illegal("2.1", "Nine guards at most")

        def auto(papers):
            if seat == game.seat:
                return Auto(Guard(papers.action.guard or 0), papers.action)
            order = papers.standing(StandingGuard, [game.men[target]], target)
            return None if order is None or order.asks else Auto(Guard(order.count), order)

        legal = [Guard(0), Guard(1)]
        return _question(
            seat, "How many guards?", legal, check, interruption=True, auto=auto, change="standing guard 1"
        )

    def visible(self, game, seat):
        return replace(game, trap="?") if game.trap and seat != "blue" else game

    def view(self, game, seat):
        plain = Ground("clear", ".", " ", "#eeeecc")
        cells = {hex: Cell(plain, row.name) for hex, row in self.board.hexes.items()}
        counters = [Counter(man, hex, OWNER[man], "1") for man, hex in game.men.items()]
        forces = [Table("Men", ("man", "hex"), list(game.men.items()))]
        return View(
            f"turn {game.turn}",
            self.sides,
            [f"{len(game.men)} men stand."],
            HexMap(Grid(), cells, [], counters),
            forces,
        )

    def holder(self, game, subject):
        return OWNER[subject] if subject in game.men else None

    def place_of(self, game, unit):
        return game.men.get(unit)

    def measure(self, game, seat, name, order):
        return game.turn

    def bot(self, game, question, rng, ahead):
        return [Line(question.default())]

    def blank(self, setup):
        return State({})

    def amend(self, game, line):
        if isinstance(line, Man):
            game.men[line.unit] = line.place
        else:
            game.turn, game.seat = line.number, self.seat(line.seat)

    def position(self, game):
        return [Turn(game.turn, game.seat), *(Man(*item) for item in game.men.items())]

    def check(self, game):
        if not all(self._men(game, seat) for seat in self.seats):
            raise Illegal("1.0", "Each side needs a man")


def _question(seat, prompt, legal, check=lambda order: None, **more):
    return Question(
        seat=seat,
        topic=legal[0].verb,
        prompt=prompt,
        takes=tuple({type(order): None for order in legal}),
        check=check,
        default=lambda: legal[0],
        draw=lambda rng: rng.choice(legal),
        examples=lambda: legal,
        **more,
    )
