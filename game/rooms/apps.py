"""The app's configuration."""

from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "game.rooms"

    def ready(self) -> None:
        import game.rooms.membership  # noqa: F401 (it connects the receiver that erases a visitor from rooms)
