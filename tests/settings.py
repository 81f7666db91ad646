"""The real settings, with a data folder that is thrown away and static files that need no collecting."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="durak-tests-", ignore_cleanup_errors=True)
for _name in [name for name in os.environ if name.startswith("DURAK_") or name == "DATABASE_URL"]:
    del os.environ[_name]
os.environ["DURAK_DATA_DIR"] = _folder.name
# Empty means beside the source, so the tests and all the servers that they start compile only once.
os.environ.setdefault("NUMBA_CACHE_DIR", "")
if _url := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = _url

from durak_site.settings import *  # noqa: E402, F403

if not _url:
    # In memory, a live server's threads would fail on each other's locks, instead of waiting for them.
    _database = DATABASES["default"]  # noqa: F405
    _database["TEST"] = {"NAME": f"{_folder.name}/test.sqlite3"}
    _database["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT.mkdir()  # noqa: F405
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
