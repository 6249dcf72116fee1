"""What a mail of 60 moves costs against one of 6, in Inchon. Run it as `python -m tools.long_mail`.

It prints the ratio of CPU time for the rules alone, and for the whole mail from its bytes to the queued reports.
It exits 1 if either is above 12.
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from pbem.engine import Sandbox, load_ruleset
from tests.judge.club import Club

MOST = 12
RUNS = 7
INCHON = load_ruleset("inchon")


def scene():
    """A position with 60 NKPA units, each alone in the open, and a move of two hexes for each."""
    rows = INCHON.components.cells("units")
    units = [row["id"] for row in rows if row["side"] == "nkpa" and row["arrival"] != "variant"]
    hexes = [f"{column}{row}" for column in range(28, 38) for row in range(11, 26, 2)]
    lines, moves = ["ruleset inchon", "phase nkpa movement", "unit 1/5 at 1610"], []
    for unit, hex in zip(units, hexes, strict=False):
        trial = [*lines, f"unit {unit} at {hex}"]
        move = f"move {unit} to {int(hex) + 101}"
        session = Sandbox(INCHON, position="\n".join(trial))
        session.roll()
        if len(moves) < 60 and not session.session.preview("nkpa", [INCHON.language.parse(move)]).refused:
            lines, moves = trial, [*moves, move]
    assert len(moves) == 60
    return "\n".join(lines), moves


def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def rules_alone(position, moves):
    box = Sandbox(INCHON, position=position)
    box.roll()
    return timed(lambda: box.send("nkpa", *moves))


def whole_mail(position, moves):
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder))
        mail = club.alice.compose("new inchon with bob@example.net as nkpa name g")
        mail.add_attachment(position, filename="position.txt")
        club.alice.send(mail.as_bytes())
        club.alice.reply("accept\nset pictures off")
        club.bob.reply("accept\nset pictures off")
        club.store.inbox.add(club.alice.compose("\n".join(moves), club.alice.last).as_bytes(), club.now)
        seconds = timed(lambda: club.judge.rule_next(club.now))
        club.work()
        assert f"{len(moves)} played" in club.alice.last
        club.store.close()
    return seconds


def main():
    position, moves = scene()
    ratios = []
    for measure in (rules_alone, whole_mail):
        runs = [(measure(position, moves[:6]), measure(position, moves)) for _ in range(RUNS)]
        short, long = (median(column) for column in zip(*runs, strict=True))
        ratios.append(long / short)
        print(
            f"{measure.__name__}: {short * 1000:.1f} ms for 6, {long * 1000:.1f} ms for 60: {long / short:.1f} times"
        )
    raise SystemExit(max(ratios) > MOST)


if __name__ == "__main__":
    main()
