"""What the service worker keeps, so that the reference opens with no network."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.template import engines
from django.urls import reverse, translate_url

from rules.documents import REFERENCE


def worker_config() -> dict[str, object]:
    def in_each_language(name: str) -> list[str]:
        return [translate_url(reverse(f"rules:{name}"), code) for code, _ in settings.LANGUAGES]

    return {
        "version": cache_version(),
        "pages": [url for name in REFERENCE for url in in_each_language(name)],
        "offlinePages": in_each_language("offline"),
        "staticUrl": settings.STATIC_URL,
    }


@cache
def cache_version() -> str:
    """Hash all that the pages are made from, so that an upgrade changes the worker, and so its cache."""
    static_files = getattr(staticfiles_storage, "manifest_hash", "")  # a storage that does not hash has none
    digest = hashlib.sha256((version("durak-online") + static_files).encode())
    folders: list[Any] = [Path(__file__).parent, *engines["django"].dirs, *settings.LOCALE_PATHS]
    for folder in folders:
        for path in sorted(Path(folder).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
