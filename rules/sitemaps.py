"""Every page that is the same for all visitors, in both languages."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from rules.games import RULES_PAGES
from rules.urls import urlpatterns


class PagesSitemap(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = x_default = True

    def items(self) -> list[str]:
        boards = [f"solo:{board}" for board in RULES_PAGES]
        return [
            *boards,
            "rooms:friends",
            "puzzles:index",
            "review:fair",
            "review:upload",
            *(f"rules:{route.name}" for route in urlpatterns),
        ]

    def location(self, item: str) -> str:
        return reverse(item)

    def get_protocol(self, protocol: str | None = None) -> str:
        return urlsplit(settings.PUBLIC_URL).scheme or super().get_protocol(protocol)

    def get_domain(self, site: Any = None) -> str:
        return urlsplit(settings.PUBLIC_URL).netloc or super().get_domain(site)
