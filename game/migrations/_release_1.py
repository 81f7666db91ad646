"""Reading what release 1 kept in sessions and rooms, into the models as migration 0006 finds them."""

import json
import logging
import re
import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from hashlib import sha256
from typing import Any

from django.apps.registry import Apps

from game.engine.json_fields import read
from game.engine.link import link_of, record_of
from game.engine.record import Record, record_from_json, record_to_json
from game.engine.variants import rules_to_json, variant_of
from game.progress.history import result_of, table_group, with_pogony
from game.progress.models import Tally
from game.puzzles.collection import puzzles
from game.puzzles.progress import Progress

logger = logging.getLogger(__name__)

SESSION_AGE = timedelta(days=400)
MOSCOW = timezone(timedelta(hours=3))
BOARDS = ("podkidnoy", "perevodnoy", "prostoy", "table", "daily", "practice")
LEVELS = ("novice", "amateur", "expert", "master")
FACES = ("varya", "kuzma", "glasha", "fyodor", "tikhon")
COUNTS = ("wins", "draws", "losses", "streak", "best_streak", "pogony_given", "pogony_received")
SETTINGS = {
    "level": LEVELS,
    "practice_level": (None, *LEVELS),
    "sort": ("suit", "rank"),
    "pace": ("calm", "normal", "fast"),
    "theme": ("system", "light", "dark"),
} | dict.fromkeys(
    (
        *("after_take", "first_five", "draw_in_turn", "usual_offered"),
        *("confirm", "four_colours", "sound", "show_discard", "show_known"),
    ),
    (False, True),
)
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
# In the order in which their rows can be inserted.
MODELS = (
    *("visitors.Visitor", "visitors.DeviceLink", "visitors.UnreadableValue", "solo.SavedGame"),
    *("progress.Game", "progress.Player", "progress.Tally", "progress.Streak", "progress.RatingPoint"),
    *("progress.Mistake", "puzzles.PuzzleResult", "puzzles.Ladder"),
)


class Converter:
    """Takes all the rooms, and then the sessions in batches, with `save` after each."""

    def __init__(self, apps: Apps, alias: str) -> None:
        self.alias, self.models = alias, {name.split(".")[1]: apps.get_model(name) for name in MODELS}
        self.rows: dict[str, list[Any]] = {name: [] for name in self.models}
        self.sessions: list[Any] = []
        self.ids: set[str] = set()
        self.room_seats: defaultdict[str, list[tuple[Any, str, bool]]] = defaultdict(list)  # by room token

    def add_room(self, code: str, state: str) -> None:
        """Take a room's finished games. A room that cannot be read still has its text."""
        with suppress(*UNREADABLE):
            room = json.loads(state)
            when, people = datetime.fromtimestamp(room["active_at"], UTC), room["people"]
            names, tokens = (
                {one["token"]: one["name"] for one in people},
                {one["number"]: one["token"] for one in people},
            )
            for link, numbers in room["finished"]:
                record, game = record_of(link), room["game"]
                # The game on the table still knows those who have left.
                current = game and game["record"] == record_to_json(record)
                owners = (
                    game["owners"]
                    if current
                    else [number and tokens.get(number, "gone") for number in numbers]
                )
                for player, token in zip(self._game(record, "room", when, room=code), owners, strict=True):
                    if token:
                        player.name = names.get(token, "")
                        group, pogony = table_group(record.rules), with_pogony(record, player.seat)
                        self.room_seats[token].append((player, group, pogony))
                    else:
                        player.level, player.face = room["level"], FACES[(player.seat - 1) % len(FACES)]
                        self.rows["Player"].append(player)

    def add_session(self, session: Any, filed: dict[str, list[dict[str, Any]]]) -> None:
        values = _decoded(session.session_data)
        last_seen = session.expire_date - SESSION_AGE
        self.visitor = visitor = self.models["Visitor"](
            id=self._id(values), created_at=last_seen, last_seen=last_seen
        )
        self.accuracies: dict[str, tuple[int, dict[str, int]]] = {}
        self.rows["Visitor"].append(visitor)
        if values.pop("shared", None):
            visitor.shared_session_key = session.pk
        for key, value in values.items():
            try:
                rows = self._reader(key)(value)
            except UNREADABLE:
                self._set_aside(
                    key, value if key == "unreadable" and isinstance(value, str) else json.dumps(value)
                )
            else:
                for row in rows:
                    self.rows[type(row).__name__].append(row)
        for old, new in (
            ("RatingPoint", "RatingPoint"),
            ("SetAside", "UnreadableValue"),
            ("Handover", "DeviceLink"),
        ):
            self.rows[new] += [self._own(new, **row) for row in filed[old]]
        self._history(filed["FinishedGame"], filed["DailyResult"])
        session.session_data = visitor.pk
        self.sessions.append(session)

    def save(self) -> None:
        for name, rows in self.rows.items():
            self.models[name].objects.using(self.alias).bulk_create(rows)
            rows.clear()
        if self.sessions:
            type(self.sessions[0]).objects.using(self.alias).bulk_create(
                self.sessions,
                update_conflicts=True,
                unique_fields=["session_key"],
                update_fields=["session_data"],
            )
            self.sessions.clear()

    def finish(self) -> None:
        """Store the seats of people who have no session, and drop the games that are left with nobody."""
        for seats in self.room_seats.values():
            for player, _group, _pogony in seats:
                player.name = ""
                self.rows["Player"].append(player)
        self.save()
        games = self.models["Game"].objects.using(self.alias)
        games.filter(kind="room").exclude(players__visitor__isnull=False).delete()

    def _id(self, values: dict[str, Any]) -> str:
        """Keep the token by which rooms know the visitor."""
        token = ""
        with suppress(*UNREADABLE):
            token = read(values["rooms"], "token", str)
        if token in self.ids or not re.fullmatch("[0-9a-f]{32}", token):
            return secrets.token_hex(16)
        self.ids.add(token)
        return token

    def _own(self, model: str, **fields: object) -> Any:
        return self.models[model](visitor_id=self.visitor.pk, **fields)

    def _set_aside(self, key: str, value: str) -> None:
        self.rows["UnreadableValue"].append(
            self._own("UnreadableValue", key=_text(key)[:64], value=_text(value))
        )
        logger.warning("A stored value cannot be read; it is kept in visitors_unreadablevalue.")

    def _reader(self, key: str) -> Callable[[Any], list[Any]]:
        """Return the function that turns this key's value into rows. It raises if it cannot."""
        kind, _, board = key.partition(":")
        if kind == "game" and board in BOARDS:  # its format stays, and the board reads it
            return lambda value: [self._own("SavedGame", board=board, state=json.dumps(value))]
        if kind == "score" and board in BOARDS:
            return lambda value: self._tallies(board, _version_1(value))
        readers: dict[str, Callable[[Any], list[Any]]] = {
            "begun": lambda value: self._set(created_at=datetime.fromtimestamp(value, UTC)),
            "rooms": lambda value: self._set(name=_text(read(_version_1(value), "name", str))),
            "preferences": self._settings,
            "streak": self._streak,
            "accuracy": self._accuracy,
            "mistakes": self._mistakes,
            "puzzles": self._puzzles,
        }
        return readers[key]

    def _set(self, **fields: object) -> list[Any]:
        for name, value in fields.items():
            setattr(self.visitor, name, "" if value is None else value)
        return []

    def _settings(self, data: Any) -> list[Any]:
        known = _version_1(data).keys() & SETTINGS.keys()
        return self._set(**{name: SETTINGS[name][SETTINGS[name].index(data[name])] for name in known})

    def _tallies(self, kind: str, data: Any) -> list[Any]:
        trumps, computer_trumps = map(_count, data["trumps"])
        dealt = {"deals": _count(data["deals"]), "trumps": trumps, "computer_trumps": computer_trumps}
        return [
            self._own(
                "Tally",
                kind=kind,
                group=_matching(r"[\w ]{1,16}", group),
                recent=_matching("[WDL]{0,30}", recent),
                **dict(zip(COUNTS, map(_count, counts), strict=True)),
                **(dealt if group == "all" else {}),
            )
            for group, (*counts, recent) in data["tallies"].items()
        ]

    def _streak(self, data: Any) -> list[Any]:
        last = date.fromisoformat(_version_1(data)["last"])
        return [self._own("Streak", last=last, days=_count(data["days"]), best=_count(data["best"]))]

    def _accuracy(self, data: Any) -> list[Any]:
        self.accuracies = {
            name: (
                _count(percent, 100),
                {_matching(r"\w+", kind): _count(count) for kind, count in kinds.items()},
            )
            for name, percent, kinds in _version_1(data)["games"]
        }
        return []

    def _mistakes(self, data: Any) -> list[Any]:
        return [
            self._own(
                "Mistake",
                link=_matching(r"[\w-]+", one["link"]),
                due=date.fromisoformat(one["due"]),
                solved=_count(one["solved"], 2),
            )
            for one in _version_1(data)["mistakes"]
        ]

    def _puzzles(self, data: Any) -> list[Any]:
        masks = int(data["solved"], 16), int(data["stumbled"], 16)
        solved, flawed = ({bit for bit in range(mask.bit_length()) if mask >> bit & 1} for mask in masks)
        if data["version"] == 2:
            rung = _count(data["rung"], 8)
        else:  # it had no ladder, and no order of results: they are taken by number
            _version_1(data)
            climbed = Progress()
            for number in sorted((solved | flawed).intersection(puzzles())):
                climbed = climbed.after(puzzles()[number], number in solved, number in flawed)
            rung = climbed.rung
        results = (
            self._own("PuzzleResult", number=number, solved=number in solved, flawed=number in flawed)
            for number in sorted(solved | flawed)
        )
        return [*results, self._own("Ladder", rung=rung)]

    def _history(self, finished: list[dict[str, Any]], daily: list[dict[str, Any]]) -> None:
        """Add the visitor's seats, the oldest first, which is the order of their history."""
        by_day = {result["day"]: result for result in daily}
        seats = [
            self._solo_game(row, lambda row=row: record_from_json(json.loads(row["record"])))
            for row in finished
        ]
        for day in by_day.keys() - {seat.game.day for seat in seats if seat}:  # older than the last 30 games
            result, end = by_day[day], datetime.combine(day + timedelta(days=1), time(), MOSCOW)
            when = end if result["late"] else end - timedelta(hours=12)
            row = {
                "finished_at": when,
                "level": "expert",
                "hints": 0,
                "sealed_until": end,
                "link": result["link"],
            }
            seats.append(self._solo_game(row, lambda row=row: record_of(row["link"])))
        for seat in sorted(
            filter(None, [*seats, *self._room_games()]), key=lambda seat: seat.game.finished_at
        ):
            name = sha256(f"{seat.game.link} {seat.seat}".encode()).hexdigest()[:8]
            of_the_day = by_day.get(seat.game.day, {}).get("accuracy")
            seat.visitor_id = self.visitor.pk
            seat.accuracy, seat.mistakes = self.accuracies.get(name, (of_the_day, None))
            self.rows["Player"].append(seat)

    def _solo_game(self, row: dict[str, Any], read_record: Callable[..., Record]) -> Any:
        """Add a game with its computers, and return the visitor's seat."""
        try:
            record, first_face, end = read_record(), LEVELS.index(row["level"]), row["sealed_until"]
            larger = record.rules.seats > 2 or len(record.deck) != 36
            kind = "daily" if end else "table" if larger else variant_of(record.rules)
            day = end and end.astimezone(MOSCOW).date() - timedelta(days=1)
            own, *computers = self._game(record, kind, row["finished_at"], day=day, sealed_until=end)
        except UNREADABLE:
            return self._set_aside("finished game", json.dumps(row, default=str))
        for place, computer in enumerate(computers):
            computer.level, computer.face = row["level"], FACES[(first_face + place) % len(FACES)]
        self.rows["Player"] += computers
        own.hints = row["hints"]
        return own

    def _room_games(self) -> list[Any]:
        """Count the visitor's games in rooms, which had no tallies, and return their seats."""
        seats = sorted(self.room_seats.pop(self.visitor.pk, []), key=lambda seat: seat[0].game.finished_at)
        tallies: defaultdict[str, Tally] = defaultdict(Tally)
        for player, table, pogony in seats:
            for group in ("all", table):
                tallies[group].add(player.result, pogony)
        for group, tally in tallies.items():
            counts = {name: getattr(tally, name) for name in (*COUNTS, "recent")}
            self.rows["Tally"].append(self._own("Tally", kind="room", group=group, **counts))
        return [player for player, _table, _pogony in seats]

    def _game(self, record: Record, kind: str, finished_at: datetime, **fields: object) -> list[Any]:
        """Add a game, and return its seats for the caller to fill in and add."""
        game = self.models["Game"](
            kind=kind,
            finished_at=finished_at,
            link=link_of(record),
            rules=rules_to_json(record.rules),
            resigned=record.resigned is not None,
            record=json.dumps(record_to_json(record), separators=(",", ":")),
            **fields,
        )
        self.rows["Game"].append(game)
        return [
            self.models["Player"](game=game, seat=seat, result=result_of(record, seat))
            for seat in range(record.rules.seats)
        ]


def _decoded(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(values := json.loads(text), dict):
            return values
    return {"unreadable": text}


def _version_1(data: Any) -> Any:
    if data["version"] != 1:
        raise ValueError("unknown version")
    return data


def _count(value: Any, most: int = 2**31 - 1) -> int:
    if not 0 <= int(value) <= most:
        raise ValueError("out of range")
    return int(value)


def _matching(pattern: str, text: str) -> str:
    if not re.fullmatch(pattern, text, re.ASCII):
        raise ValueError("unexpected text")
    return text


def _text(text: str) -> str:
    """Return text that either database will store."""
    return text.replace("\0", "?").encode(errors="replace").decode()
