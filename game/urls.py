from django.urls import path

from game.solo import sheets as pages
from game.solo import views as play
from game.solo.store import PRACTICE
from game.visitor import settings, stats

app_name = "game"
urlpatterns = [
    path("", play.board, {"slot": "podkidnoy"}, name="podkidnoy"),
    path("perevodnoy/", play.board, {"slot": "perevodnoy"}, name="perevodnoy"),
    path("prostoy/", play.board, {"slot": "prostoy"}, name="prostoy"),
    path("practice/", play.board, {"slot": PRACTICE}, name=PRACTICE),
    path("game/<slug:slot>/log/", pages.log, name="log"),
    path("game/<slug:slot>/discard/", pages.discard, name="discard"),
    path("game/<slug:slot>/record/", pages.record, name="record"),
    path("keys/", pages.keys, name="keys"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("settings/", settings.edit, name="settings"),
    path("erase/", settings.erase, name="erase"),
    path("stats/", stats.show, name="stats"),
    path("stats/<slug:variant>/reset/", stats.reset, name="reset"),
]
