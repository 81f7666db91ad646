"""The boards against the computer, and the visitor's own pages."""

from django.urls import path

from game.solo import manifest, sheets, table, views
from game.visitor import erasing, keys, settings, stats
from game.visitor.pages import PRACTICE, TABLE

app_name = "game"
urlpatterns = [
    path("", views.board, {"slot": "podkidnoy"}, name="podkidnoy"),
    path("perevodnoy/", views.board, {"slot": "perevodnoy"}, name="perevodnoy"),
    path("prostoy/", views.board, {"slot": "prostoy"}, name="prostoy"),
    path("table/", table.table, name=TABLE),
    path("practice/", views.board, {"slot": PRACTICE}, name=PRACTICE),
    path("game/<slug:slot>/log/", sheets.log, name="log"),
    path("game/<slug:slot>/discard/", sheets.discard, name="discard"),
    path("game/<slug:slot>/record/", sheets.record, name="record"),
    path("keys/", keys.show, name="keys"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("settings/", settings.edit, name="settings"),
    path("erase/", erasing.erase, name="erase"),
    path("stats/", stats.show, name="stats"),
    path("stats/<slug:variant>/reset/", stats.reset, name="reset"),
]
