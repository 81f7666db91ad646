import pytest

from game.board.match import match_losers, match_result


@pytest.mark.parametrize(
    ("losses", "length", "losers"),
    [((2, 2), 3, []), ((2, 3), 3, [1]), ((3, 4), 5, []), ((9, 0), 0, []), ((3, 1, 3, 1), 3, [0, 2])],
)
def test_a_match_is_lost_by_whoever_reaches_its_length(losses, length, losers):
    assert match_losers(losses, length) == losers


def test_the_line_names_the_durak_of_the_evening_and_the_score():
    assert match_result(["Аня", "Боря"], (1, 2), 3, "https://x/") is None
    line = "Дурак вечера — Боря! Матч до 3 поражений: Аня — 1, Боря — 3. https://x/"
    assert match_result(["Аня", "Боря"], (1, 3), 3, "https://x/").line == line
    assert match_result("АБВГ", (3, 0, 3, 0), 3, "").headline == "Дураки вечера — А, В!"
