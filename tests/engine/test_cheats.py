"""Each cheat of docs/dice.md, with the least evidence that catches it."""

import pytest

from pbem.proof import Signer, beacon, seal_of
from tests.engine.cheating_host import CheatingHost
from tests.engine.forger import find, forged
from tests.judge.restoring import back_up, restore
from tests.proof.own_beacon import signature_of

THE_RECORD = {"record", "alice", "bob", "both"}
EITHER_PLAYER = {"alice", "bob", "both"}
ALICE = {"alice", "both"}


@pytest.fixture
def host(game):
    return CheatingHost(game)


@pytest.fixture
def lines(game, host):
    game.bob.reply("standing guard 9")
    game.alice.reply("move r1 to 0201\nattack b1\nattack b2")
    return host.lines()


@pytest.fixture
def committed(club, own_beacon):
    club.start("duel", "dice beacon")
    club.alice.reply("attack b1")
    return CheatingHost(club)


@pytest.fixture
def rolled(committed):
    committed.club.wait(minutes=6)
    return committed


def round_of(host):
    return find(host.lines(), kind="commit")[0]["round"]


def said(sentences):
    return " ".join(sentences)


def test_an_honest_host_is_not_accused(game, host, lines):
    assert host.caught_by(forged(lines)) == set()
    found = host.audit(forged(lines), game.alice, game.bob)
    assert not found.differences and "All 2 seals open" in said(found.proved)
    assert host.audit("", game.alice, game.bob).clean


def test_a_changed_face(host, lines):
    roll = find(lines, kind="roll")[0]
    roll["faces"] = [roll["faces"][0] % 6 + 1]
    assert host.caught_by(forged(lines)) == THE_RECORD


def test_a_skipped_link(host, lines):
    host.reroll(find(lines, kind="roll")[1], 3)
    assert host.caught_by(forged(lines)) == THE_RECORD
    assert "a link was skipped" in host.audit(forged(lines)).flaw.reason


def test_a_second_roll_for_one_attack(host, lines):
    last = find(lines, kind="roll")[1]
    again = {**last, "n": 0, "roll": 3}
    host.reroll(again, 3)
    lines.insert(last["n"], again)
    assert host.caught_by(forged(lines)) == THE_RECORD
    assert host.audit(forged(lines)).flaw.line == last["n"] + 1


def test_swapped_purposes(host, lines):
    first, second = find(lines, kind="roll")
    first["why"], second["why"] = second["why"], first["why"]
    assert host.caught_by(forged(lines)) == THE_RECORD


def test_an_order_changed_after_it_was_reported(host, lines):
    find(lines, text="move r1 to 0201")[0]["text"] = "move r1 to 0202"
    assert host.caught_by(forged(lines)) == EITHER_PLAYER


def test_another_order_played_than_the_sealed_one(game, host):
    game.alice.reply("standing guard 1")
    del game.alice.mails[-1]  # so that one of her seals stays closed
    game.alice.write("resend", game.alice.last)
    host.misplay(game.alice, "move r1 to 0201", "move r1 to 0202")
    assert host.caught_by(game.record()) == ALICE
    game.bob.reply("resign")
    assert host.caught_by(game.record()) == THE_RECORD


def test_an_order_changed_before_it_was_sealed(game, host):
    host.misread(game.alice, "move r1 to 0201", "move r1 to 0202")
    assert host.caught_by(game.record()) == set()
    assert not host.audit(game.record(), game.alice, game.bob).differences
    (difference,) = host.audit(game.record(), game.alice, sent=host.sent).differences
    assert 'lacks "move r1 to 0201" and adds "move r1 to 0202"' in difference


def test_an_order_invented_under_a_real_seal(game, host):
    host.misplay(game.alice, "move r1 to 0201", "move r1 to 0201\nmove r2 to 0202")
    assert host.caught_by(game.record()) == ALICE


def test_a_whole_mail_invented(game, host):
    game.alice.reply("move r1 to 0201")
    game.alice.reply("move r2 to 0202")
    del game.alice.mails[-1]
    invented = find(host.lines(), kind="seal")[-1]["n"]
    assert host.caught_by(game.record()) == set()
    assert f"red sent the orders sealed at line {invented}:" in said(
        host.audit(game.record(), game.alice).unproved
    )


def test_a_sealed_order_altered(game, host, lines):
    game.bob.reply("resign")
    lines = host.lines()
    (opened,) = find(lines, kind="open", text="standing guard 9")
    opened["text"] += "\nstanding guard 8 at 0101"
    assert host.caught_by(forged(lines)) == THE_RECORD
    lines[opened["line"] - 1]["hash"] = seal_of(opened["nonce"], opened["text"])
    assert host.caught_by(forged(lines)) == EITHER_PLAYER


def test_different_histories_for_the_seats(game, host):
    alice, bob, report = game.alice, game.bob, game.alice.last
    with host.rewinding(bob):
        alice.reply("move r1 to 0201\ndone")
        hers = game.record()
    with host.rewinding(alice):
        alice.write("move r1 to 0202\ndone", report)
        his = game.record()
    assert host.caught_by(hers) == {"bob", "both"} and host.caught_by(his) == ALICE
    assert host.audit("", alice).clean and host.audit("", bob).clean
    assert "two signed heads disagree" in host.audit("", alice, bob).flaw.reason


def test_a_cut_record(host, lines):
    assert host.caught_by(forged(lines[:-1])) == THE_RECORD
    assert host.caught_by(forged(lines[: find(lines, kind="head")[-2]["n"]])) == EITHER_PLAYER


def test_a_record_made_anew_under_another_key(game, host, lines):
    signer = Signer(bytes([1] * 32))
    lines[0]["key"] = signer.key
    assert host.caught_by(forged(lines, signer)) == EITHER_PLAYER
    game.judge.signer = signer
    game.alice.reply("done")
    assert "key has changed" in host.audit("", game.bob).flaw.reason


def test_a_restore_is_told_and_is_no_flaw(game, host):
    backup = back_up(game)
    game.alice.reply("attack b1")
    restore(game, backup)
    found = host.audit(game.record(), game.alice)
    assert found.clean and "was lost in the restore" in said(found.remarks)


def test_an_honest_beacon_is_proved_by_each_players_own_mails(rolled):
    club = rolled.club
    assert "the record's times are the host's own" in said(rolled.audit(club.record()).unproved)
    found = rolled.audit(club.record(), club.alice, club.bob)
    assert found.commitments[0].timing == {club.alice.address: "in time", club.bob.address: "in time"}
    assert "foresee" not in said(found.unproved) and "chains cannot" not in said(found.unproved)


def test_another_round_than_the_committed_one(rolled):
    assert rolled.caught_by(rolled.with_round(round_of(rolled), committed=True)) == set()
    assert rolled.caught_by(rolled.with_round(round_of(rolled) + 1, committed=False)) == THE_RECORD
    assert rolled.caught_by(rolled.with_round(round_of(rolled) + 1, committed=True)) == EITHER_PLAYER


def test_a_forged_beacon_signature(rolled):
    round = round_of(rolled)
    record = rolled.with_round(round, committed=True, signature=signature_of(round + 1))
    assert "not the beacon's signature" in rolled.audit(record).flaw.reason


def test_a_second_commitment_beside_the_first(committed):
    lines = committed.lines()
    lines += [{**lines[-2], "n": 0, "round": round_of(committed) + 200}, lines[-1]]
    assert "although it is committed" in committed.audit(forged(lines)).flaw.reason


def test_a_second_commitment_in_place_of_the_first(club, own_beacon):
    club.start("duel", "dice beacon")
    host, report = CheatingHost(club), club.alice.last
    with host.rewinding():
        club.alice.reply("attack b1")
    club.wait(minutes=6)
    club.alice.write("attack b1", report)
    club.wait(minutes=6)
    assert host.caught_by(club.record()) == EITHER_PLAYER


def test_a_commitment_mailed_late(club, own_beacon):
    club.start("duel", "dice beacon")
    host, club.smtp_up = CheatingHost(club), False
    club.alice.reply("attack b1")
    club.now, club.smtp_up = beacon.time_of(round_of(host)), True
    club.work()
    assert host.caught_by(club.record()) == set()
    found = host.audit(club.record(), club.bob)
    assert found.commitments[0].timing == {club.bob.address: "late"}
    assert "did not foresee roll 1" in said(found.unproved) and "could not foresee" not in said(found.proved)


@pytest.mark.parametrize(
    ("headers", "timing"),
    [
        (None, "missing"),
        (b"", "undated"),
        (b"Received: by mx; soon\r\n", "undated"),
        (b"Received: by mx; 1 Mar 2027 13:10 +0100\r\nReceived: by host; 1 Mar 2027 12:00 +0000\r\n", "late"),
        (b"Received: by mx;\r\n Mon, 1 Mar 2027 13:04:59 +0100 (CET)\r\n", "in time"),
    ],
)
def test_each_recipient_is_judged_by_his_own_topmost_header(rolled, headers, timing):
    club = rolled.club
    (letter,) = [letter for letter in club.bob.mails if "committed to round" in letter]
    if headers is None:
        club.bob.mails.remove(letter)
    else:
        letter.raw = headers + letter.raw.partition(b"\n")[2]
    found = rolled.audit(club.record(), club.alice, club.bob)
    assert found.commitments[0].timing == {club.alice.address: "in time", club.bob.address: timing}


def test_falling_back_to_chains(rolled):
    lines = [line for line in rolled.lines() if line["kind"] not in ("commit", "beacon")]
    rolled.reroll(find(lines, kind="roll")[0], 1)
    assert "without a beacon round" in rolled.audit(forged(lines)).flaw.reason
    lines[0]["dice"] = "chains"
    assert rolled.caught_by(forged(lines)) == EITHER_PLAYER


def test_a_restore_with_a_commitment_open_is_remarked_on(committed):
    club = committed.club
    restore(club, back_up(club))
    assert "ended or restored with its commitment" in said(committed.audit(club.record()).remarks)
