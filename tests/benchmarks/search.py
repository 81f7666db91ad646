"""Count the questions that find their answer in the first three results.

    uv run python -m tests.benchmarks.search tests/rules/questions/blind.txt

A line is a question, "|", and the sections that answer it, as page#anchor.
"""

import os
import sys
from pathlib import Path

import django


def read_questions(path):
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    return {question.strip(): set(keys.split()) for question, keys in (line.split("|") for line in lines)}


def misses(questions):
    from rules.search import find_sections  # once Django is set up

    found = {question: [result.key for result in find_sections(question)[:3]] for question in questions}
    return {question: keys for question, keys in found.items() if questions[question].isdisjoint(keys)}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for path in map(Path, sys.argv[1:]):
        questions = read_questions(path)
        missed = misses(questions)
        print(f"{path.name}: {len(questions) - len(missed)} of {len(questions)}")
        for question, keys in missed.items():
            print(f"  {question}: {' '.join(keys)}")
