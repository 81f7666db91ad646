"""The pages of prose, which exist in each language."""

from django.urls import path

from rules import views
from rules.documents import ARTICLES

app_name = "rules"
urlpatterns = [
    path("rules/", views.index, name="index"),
    *(path(f"rules/{name}/", views.article, {"name": name}, name=name) for name in ARTICLES),
    path("rules/this-game/", views.this_game, name="this_game"),
    path("search/", views.search, name="search"),
    path("offline/", views.offline, name="offline"),
    path("faq/", views.faq, name="faq"),
    path("games/", views.all_games, name="games"),
    path("privacy/", views.privacy, name="privacy"),
]
