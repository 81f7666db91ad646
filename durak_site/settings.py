"""Django's settings. docs/hosting.md lists the environment variables behind them."""

from pathlib import Path

from django.http.request import split_domain_port

from durak_site.hosting import environment

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = environment.data_dir()
DEBUG = environment.debug()
SECRET_KEY = environment.secret_key(DATA_DIR)

PUBLIC_URL = environment.public_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_URL.partition("://")[2])[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
HOME_NETWORK_ORIGIN = ""  # the server fills it in when it listens for phones nearby

_HTTPS = PUBLIC_URL.startswith("https:")
# The server itself speaks plain HTTP, so an https address means that a proxy stands in front.
TRUSTED_PROXIES = environment.trusted_proxies(default="127.0.0.1,::1" if _HTTPS else "")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")  # dropped unless a trusted proxy sent it
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _HTTPS
if _HTTPS:
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = [r"^health/?$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
# Neither can be taken back for a year, so they are the owner's choice and no fault of a deployment.
SECURE_HSTS_INCLUDE_SUBDOMAINS, SECURE_HSTS_PRELOAD = environment.hsts_scope()
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# For one address: how many, in how many seconds.
RATE_LIMITS = {
    "sessions": (environment.count("DURAK_SESSIONS_PER_HOUR", 2000), 60 * 60),
    "rooms": (environment.count("DURAK_ROOMS_PER_HOUR", 500), 60 * 60),
    "names": (environment.count("DURAK_NAMES_PER_HOUR", 2000), 60 * 60),
    "phrases": (environment.count("DURAK_PHRASES_PER_MINUTE", 300), 60),
    "seeks": (environment.count("DURAK_SEEKS_PER_HOUR", 5000), 60 * 60),
    "own seeks": (20, 60),  # for one visitor
    "hints": (environment.count("DURAK_HINTS_PER_MINUTE", 600), 60),
    "reviews": (environment.count("DURAK_REVIEW_STEPS_PER_MINUTE", 600), 60),
}
SEEKERS_FROM_AN_ADDRESS = environment.count("DURAK_SEEKERS_PER_ADDRESS", 32)  # who have yet to answer
BODY_LIMIT = 64 * 1024  # bytes
# Well above the largest record, so that the upload page can itself tell a visitor what is wrong.
UPLOAD_LIMIT = DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 4 * 1024 * 1024
UPLOAD_PATHS = ["/review/", "/en/review/"]

INSTALLED_APPS = [
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django_htmx",
    "durak_site",
    "game",
    "game.board",
    "game.throttling",
    "game.visitors",
    "game.progress",
    "game.solo",
    "game.review",
    "game.puzzles",
    "game.tutorial",
    "game.rooms",
    "game.matchmaking",
    "rules",
]
MIDDLEWARE = [
    "durak_site.middleware.security_headers",
    "durak_site.middleware.trusted_proxies",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "game.throttling.admission.Admission",
    "durak_site.middleware.health",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "game.visitors.sessions.VisitorMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "durak_site.middleware.plain_charsets",
    "durak_site.middleware.Refusals",
    "django.middleware.csrf.CsrfViewMiddleware",
]
ROOT_URLCONF = "durak_site.urls"
WSGI_APPLICATION = "durak_site.wsgi.application"
# A wheel carries the templates inside the package; a checkout has them beside it.
_TEMPLATE_DIRS = [PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": _TEMPLATE_DIRS,
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": ["django.template.context_processors.request"],
            "libraries": {"cards": "game.board.tags", "site": "game.visitors.tags"},
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",  # for the board: *.jinja
        "DIRS": _TEMPLATE_DIRS,
        "OPTIONS": {"environment": "game.board.markup.environment"},
    },
]

DATABASES = {"default": environment.database(DATA_DIR)}
REDIS_URL = environment.redis_url()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

SESSION_COOKIE_AGE = 400 * 24 * 60 * 60  # the longest that browsers keep a cookie
CSRF_FAILURE_VIEW = "game.solo.views.csrf_failure"

LANGUAGE_CODE = "ru"
LANGUAGES = [("ru", "Русский"), ("en", "English")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "Europe/Moscow"  # the site's day, for the daily deal and the puzzle of the day

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "durak_site.hosting.static_files.Storage"}}

if not DEBUG:
    LOGGING = {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"discreet": {"()": "durak_site.logs.DiscreetFormatter"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {"django": {"handlers": [], "level": "WARNING"}},
    }
