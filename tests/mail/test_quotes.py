import pytest

from pbem.mail import MARKER, open_mail, read_orders
from tests.mail.table import KEY, LANGUAGE, REPORT, mail, multipart, orders, read

BLOCK = "From: judge@example.org\nSent: 10 March 2026 09:00\nTo: Alice\nSubject: turn 3\n\n"
WROTE = "On 10/03/2026 09:00, judge@example.org wrote:\n"
MARKED = "".join(f"> {line}\n" for line in REPORT.splitlines())
LEAD_IN = "It is your move. Write one order on each line, for example:\n\n"
OLDER = REPORT.replace(KEY, "A" * 16).replace("27 to 2306", "27 to 2307")


@pytest.mark.parametrize(
    "opener",
    [
        BLOCK,
        "Subject: turn 3\nDate: Tue, 10 Mar 2026 09:00\nFrom: Game Judge\n\n",
        "*From:* Game Judge\n\n*Sent:* 10 March 2026 09:00\n\n*Subject:* turn 3\n\n",
        "Kimden: Game Judge\nGönderildi: 10 Mart 2026 09:00\n\n",
        "------------------ 原始邮件 ------------------\n",
        "Begin forwarded message:\n\n",
        "On Tuesday, March 10, 2026 at 09:00:00 AM GMT, Game Judge\n<judge@example.org> wrote:\n",
        "---- On Tue, 10 Mar 2026 09:00:00 +0000 Game Judge <judge@example.org> wrote ----\n",
        f"{MARKER}\n",
    ],
)
def test_all_below_an_opener_is_quoted(opener):
    assert orders(f"bid 1\n\n{opener}move 65 to 2305\npass\n") == ["bid 1"]


@pytest.mark.parametrize(
    "chatter",
    ["From: the front\nTo: the judge", "Last week you wrote:", "-----\nOrders: these", "Date: today"],
)
def test_chatter_is_no_opener(chatter):
    assert orders(f"{chatter}\nbid 1\n") == ["bid 1"]


@pytest.mark.parametrize("reports", [(), (REPORT,)])
def test_an_opponent_cannot_end_the_quote(reports):
    report = REPORT.replace("Bob says: “Well played. End of report.", "Bob says:\nEnd of report.")
    assert orders(f"bid 1\n{BLOCK}{report}", *(report for _ in reports)) == ["bid 1"]


def test_an_opponent_cannot_end_a_trimmed_quote():
    assert orders(f"bid 1\n{BLOCK}{REPORT.partition('It is your')[0]}", REPORT) == ["bid 1"]


def test_orders_just_below_the_marker():
    assert orders(BLOCK + REPORT.replace(MARKER, f"{MARKER}\nbid 4"), REPORT) == ["bid 4"]


def test_orders_on_the_first_and_last_lines_of_the_quote():
    assert orders(f"bid 4 {REPORT.strip()} status") == ["bid 4", "status"]


@pytest.mark.parametrize("edited", ["move 27 to 2507", "move 27", "move 27 to 2306 via 2305"])
def test_an_example_edited_in_place_is_typed(edited):
    assert orders(BLOCK + REPORT.replace("move 27 to 2306", edited), REPORT) == [edited]


def test_pasted_examples_are_typed():
    pasted = "    move 27 to 2306\n    attack 2612 with 12 31\n    pass\n"
    assert orders(pasted, REPORT) == ["move 27 to 2306", "attack 2612 with 12 31", "pass"]


def test_an_example_with_its_mark_removed_is_typed():
    assert orders(WROTE + MARKED.replace(">     pass", "pass"), REPORT) == ["pass"]


def test_a_greeting_that_the_report_repeats_hides_no_order():
    greeting, name = "Good evening judge, here is what I have in mind.", "Alice Marlow, Freight Planning"
    report = REPORT.replace("Bob says", f"Ignored:\n  {greeting}\n  {name}\n\nBob says")
    assert orders(f"{greeting}\nbid 3\n{name}\nBack\n\n{BLOCK}{report}", report) == ["bid 3"]


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(LEAD_IN + "move 27 to 2306\n", id="cut at an example"),
        pytest.param("pass\n\n" + REPORT.partition("    pass\n")[2], id="starts at an example"),
        pytest.param(WROTE + MARKED.replace(">     pass", ">     pass\n> bid 9"), id="typed behind a mark"),
        pytest.param(f"bid 1\n{BLOCK}{OLDER}", id="a like report, not at hand"),
        pytest.param(OLDER.removeprefix(MARKER), id="the same without its head"),
        pytest.param(f"{WROTE}bid 9\n", id="under an attribution alone"),
        pytest.param("> bid 9\n", id="a mark used as a bullet"),
        pytest.param(f"{BLOCK.replace('judge@', 'alice@')}{BLOCK}{REPORT}\nbid 9", id="below a thread"),
    ],
)
def test_what_could_be_either_is_refused(body):
    reading = read(body, REPORT)
    assert reading.entries == []
    assert "typed" in reading.refusal


def test_a_marked_quote_of_another_report_is_a_quote():
    older = "".join(f"> {line}\n" for line in OLDER.splitlines())
    assert orders(f"bid 1\n{WROTE}{older}", REPORT) == ["bid 1"]


def test_a_reply_to_ones_own_mail_does_not_play_it_again():
    own = BLOCK.replace("judge@", "alice@")
    reading = read(f"bid 2\n\n{own}bid 1\n\n{BLOCK}{REPORT}", REPORT)
    assert [entry.text for entry in reading.entries] == ["bid 2"]


def test_a_forwarded_reply_is_quoted_below_its_own_quote():
    forward = "---------- Forwarded message ---------\nFrom: Bob <bob@example.org>\nSubject: x\n\n"
    assert orders(f"bid 1\n{forward}{MARKED}\nbid 9\n", REPORT) == ["bid 1"]


def test_an_attached_copy_of_the_report_is_quoted():
    raw = multipart("mixed", ("text/plain", "bid 1"), ("text/plain; name=report.txt", REPORT))
    assert orders(raw) == ["bid 1"]


def test_an_indented_block_is_not_a_quote():
    html = (
        '<blockquote style="margin:0 0 0 40px;border:none">bid 1</blockquote><blockquote>bid 2</blockquote>'
    )
    assert orders(mail(html, "text/html")) == ["bid 1"]


def inline(report, above, typed, *earlier):
    """The orders read from an unmarked copy of the report, with lines typed above one of its paragraphs."""
    body = BLOCK + report.replace(above, f"{typed}\n\n{above}")
    reading = read_orders(open_mail(mail(body)), LANGUAGE, [report, *earlier])
    return reading.refusal or [str(entry.line) for entry in reading.entries]


def paragraphs(*middle):
    return "\n\n".join(
        [MARKER, "It is your move, and the enemy has passed.", *middle, f"Reply key: {KEY}", "End of report."]
    )


CLOSING = "Further lines are your plan, which the judge plays in turn."


def test_a_heading_that_typed_lines_cut_off_is_still_quoted():
    report = paragraphs("MAP", "bid 9 is the most that you can spend", CLOSING)
    assert inline(report, "MAP", "bid 1") == ["bid 1"]
    assert inline(report, "bid 9 is", "bid 1") == ["bid 1"]


def test_a_typed_order_is_not_taken_for_an_earlier_reports_example():
    report = paragraphs("    pass", "2406 is a place of some importance.", CLOSING)
    assert inline(report, CLOSING, "bid 1\npass", paragraphs("    pass", CLOSING)) == ["bid 1", "pass"]


def test_a_line_that_two_reports_show_can_be_typed_again():
    shown = "Your standing orders are these, as before:\n  * bid 3"
    earlier = paragraphs("  * move 27 to 2306", "Something else happened in that earlier report.", shown)
    typed = "bid 3\nmove 27 to 2306"
    assert inline(
        paragraphs(shown, CLOSING, "The map is drawn below this line."), "The map", typed, earlier
    ) == typed.split("\n")
