"""The environment variables, good and bad."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from durak_site.hosting import environment

READERS = {
    "DURAK_PUBLIC_URL": lambda folder: environment.public_url(),
    "DURAK_DEBUG": lambda folder: environment.debug(),
    "DURAK_HSTS_SUBDOMAINS": lambda folder: environment.hsts_scope(),
    "DURAK_HSTS_PRELOAD": lambda folder: environment.hsts_scope(),
    "DURAK_TRUSTED_PROXIES": lambda folder: environment.trusted_proxies(default=""),
    "DURAK_SESSIONS_PER_HOUR": lambda folder: environment.count("DURAK_SESSIONS_PER_HOUR", 1),
    "DURAK_SECRET_KEY": environment.secret_key,
    "DATABASE_URL": environment.database,
    "REDIS_URL": lambda folder: environment.redis_url(),
}
BAD = {
    "DURAK_PUBLIC_URL": [
        "durak.example",
        "ftp://a.example",
        "https://",
        "https://a.example/durak",
        "http://a b",
        "https://a.example:port",
        "https://me@a.example",
        "http://[::1",
        "http://a..example",
    ],
    "REDIS_URL": [
        "hunter2",
        "redis://",
        "http://:hunter2@cache",
        "redis://:hunter2@cache:port",
        "redis://:hunter2#@cache",
        "redis://cache/hunter2",
        "redis://cache?pasword=hunter2",
    ],
    "DURAK_DEBUG": ["false"],
    "DURAK_HSTS_SUBDOMAINS": ["yes"],
    "DURAK_HSTS_PRELOAD": ["yes", "1"],  # not without the subdomains
    "DURAK_TRUSTED_PROXIES": ["nginx", "10.0.0.1/8", "*"],
    "DURAK_SESSIONS_PER_HOUR": ["0", "-1", "many", "1.5", "9" * 20],
    "DURAK_SECRET_KEY": ["hunter2", "a" * 60],
    "DATABASE_URL": [
        "hunter2",
        "mysql://me:hunter2@db/durak",
        "postgresql://me:hunter2@db",
        "postgresql://me:hunter2/x@db/durak",
        "postgresql://me:hunter2%zz@db/durak",
        "postgresql://me:hunter2@db/durak?no_such_option=1",
        "sqlite://:memory:",
    ],
}


@pytest.mark.parametrize(("name", "value"), [(name, value) for name in BAD for value in BAD[name]])
def test_a_bad_value_is_refused_by_name_and_no_secret_is_repeated(monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"{name} must") as refusal:
        READERS[name](tmp_path)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Durak.Example/\r", "https://durak.example"),
        ("https://durak.example:443", "https://durak.example"),
        ("https://дурак.рф:443", "https://xn--80ahtwo.xn--p1ai"),
        ("https://Дурак.РФ:8443/", "https://xn--80ahtwo.xn--p1ai:8443"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://дурак.example:8443", "https://xn--80ahtwo.example:8443"),
    ],
)
def test_the_public_address_is_spelled_as_a_browser_sends_it(monkeypatch, typed, origin):
    monkeypatch.setenv("DURAK_PUBLIC_URL", typed)
    assert environment.public_url() == origin


def test_a_public_site_cannot_have_debug_pages(monkeypatch):
    monkeypatch.setenv("DURAK_PUBLIC_URL", "https://durak.example")
    monkeypatch.setenv("DURAK_DEBUG", "1")
    with pytest.raises(ImproperlyConfigured, match="show the deck"):
        environment.debug()


def test_hsts_reaches_further_only_if_asked(monkeypatch):
    assert environment.hsts_scope() == (False, False)
    monkeypatch.setenv("DURAK_HSTS_SUBDOMAINS", "1")
    assert environment.hsts_scope() == (True, False)
    monkeypatch.setenv("DURAK_HSTS_PRELOAD", "1")
    assert environment.hsts_scope() == (True, True)


def test_each_data_folder_gets_a_private_key_of_its_own_and_keeps_it(tmp_path):
    key = environment.secret_key(tmp_path / "one")
    assert environment.secret_key(tmp_path / "one") == key != environment.secret_key(tmp_path / "two")
    assert (tmp_path / "one" / "secret_key").stat().st_mode & 0o077 == 0


def test_options_in_the_database_url_win(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://me:p%40ss@db/durak?sslmode=require&connect_timeout=9")
    config = environment.database(tmp_path)
    assert (config["PASSWORD"], config["OPTIONS"]["sslmode"], config["OPTIONS"]["connect_timeout"]) == (
        "p@ss",
        "require",
        "9",
    )


def test_a_bare_at_sign_stays_in_the_password(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql://me:p@ss@db/durak")
    assert environment.database(tmp_path).items() >= {"PASSWORD": "p@ss", "HOST": "db"}.items()
