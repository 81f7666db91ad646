from django.conf.urls.i18n import i18n_patterns
from django.urls import include, path

urlpatterns = [
    path("", include("rules.site_urls")),
    *i18n_patterns(
        path("", include("game.urls")),
        path("", include("game.study.urls")),
        path("", include("rules.urls")),
        prefix_default_language=False,
    ),
]
handler500 = "durak_site.error_pages.server_error"
