"""The site's routes, in Russian at the root and in English under /en/."""

from django.conf.urls.i18n import i18n_patterns
from django.urls import include, path

urlpatterns = [
    path("", include("rules.site_urls")),
    *i18n_patterns(
        path("", include("game.solo.urls")),
        path("", include("game.rooms.urls")),
        path("", include("game.matchmaking.urls")),
        path("", include("game.visitors.urls")),
        path("", include("game.progress.urls")),
        path("", include("game.review.urls")),
        path("", include("game.puzzles.urls")),
        path("", include("game.tutorial.urls")),
        path("", include("rules.urls")),
        prefix_default_language=False,
    ),
]
handler400 = "durak_site.error_pages.bad_request"
handler500 = "durak_site.error_pages.server_error"
