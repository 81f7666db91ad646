"""The app's configuration: in development, it watches the Markdown files."""

from pathlib import Path
from typing import Any

from django.apps import AppConfig
from django.utils.autoreload import BaseReloader, autoreload_started


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        autoreload_started.connect(self.watch_content)

    def watch_content(self, sender: BaseReloader, **kwargs: Any) -> None:
        """Restart `runserver` when a page is edited, since each is rendered once per process."""
        sender.watch_dir(Path(self.path), "content/**/*.*")
