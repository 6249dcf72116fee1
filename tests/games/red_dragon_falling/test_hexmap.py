"""What the map gives the renderer."""

import string

from tests.games.red_dragon_falling.trial import RULES, Trial


def board_of(position):
    return RULES.view(Trial(position).game, None).map


def monsoon_line(position):
    return {(a, b): feature for a, b, feature in board_of(position).features if "monsoon" in feature.label}


def test_signs_and_hexside_glyphs_are_distinct_punctuation_that_the_maps_do_not_reserve():
    board = board_of("nuked wuhan")
    signs = {cell.site.label: cell.site.sign for cell in board.cells.values() if cell.site}
    glyphs = {feature.label: feature.glyph for _, _, feature in board.features if not feature.through}
    marks = {*signs.values(), *glyphs.values()}
    assert len(marks) == len(signs) + len(glyphs) == 8
    assert marks <= set(string.punctuation) - set("+()>|")


def test_15_2_the_monsoon_line_runs_south_of_the_corridor_until_the_monsoon_is_over():
    line = monsoon_line("turn 2; monsoon 2")
    assert ("1914", "1913") in line
    assert ("1912", "1913") not in line
    assert not any(feature.through for feature in line.values())
    assert monsoon_line("turn 1; monsoon 2") == line
    assert not monsoon_line("turn 3; monsoon 2")


def test_the_map_says_that_it_is_reconstructed():
    assert any("reconstructed" in note for note in board_of("turn 1").notes)
