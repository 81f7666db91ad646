"""Grades in words."""

from django.utils.translation import pgettext_lazy

from game.study.puzzles.collection import Grade

GRADE_NAMES = {
    Grade.EASY: pgettext_lazy("a puzzle", "Easy"),
    Grade.MEDIUM: pgettext_lazy("a puzzle", "Medium"),
    Grade.HARD: pgettext_lazy("a puzzle", "Hard"),
}
SHELF_NAMES = {
    Grade.EASY: pgettext_lazy("puzzles", "Easy"),
    Grade.MEDIUM: pgettext_lazy("puzzles", "Medium"),
    Grade.HARD: pgettext_lazy("puzzles", "Hard"),
}
