"""Static files under hashed names, compressed ahead of time."""

import hashlib
import shutil
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

_UNUSED = ["htmx-4*", "htmax-*", "ext"]  # other builds and extensions that django-htmx ships


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True


def collect() -> None:
    """Collect the static files if a source has changed or a result is lost. Compressing takes seconds."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    root = Path(settings.STATIC_ROOT)
    sources, results = root / ".sources", root / ".results"
    # An intact folder keeps its old files, which pages that are still open may ask for.
    if not results.exists() or results.read_bytes() != _listing(root):
        shutil.rmtree(root, ignore_errors=True)
    if not sources.exists() or sources.read_bytes() != digest.digest():
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED)
        sources.write_bytes(digest.digest())
        results.write_bytes(_listing(root))


def _listing(root: Path) -> bytes:
    files = sorted(path for path in root.rglob("[!.]*") if path.is_file())
    return "".join(f"{path.relative_to(root)} {path.stat().st_size}\n" for path in files).encode()
