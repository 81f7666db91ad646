"""The app's configuration."""

from django.apps import AppConfig


class MatchmakingConfig(AppConfig):
    name = "game.matchmaking"

    def ready(self) -> None:
        import game.matchmaking.matchmaker  # noqa: F401 (it connects the receivers for erasing and blocking)
