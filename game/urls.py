"""The boards, the rooms, and the visitor's own pages."""

from django.urls import path

from game.rooms import choosing as room_choosing
from game.rooms import sheets as room_sheets
from game.rooms import views as room_views
from game.solo import manifest, sheets, table, views
from game.solo.daily import views as daily
from game.visitor import carrying, erasing, keys, settings, stats
from game.visitor.pages import DAILY, PRACTICE, TABLE

app_name = "game"
urlpatterns = [
    path("", views.board, {"slot": "podkidnoy"}, name="podkidnoy"),
    path("perevodnoy/", views.board, {"slot": "perevodnoy"}, name="perevodnoy"),
    path("prostoy/", views.board, {"slot": "prostoy"}, name="prostoy"),
    path("table/", table.table, name=TABLE),
    path("daily/", daily.board, name=DAILY),
    path("daily/accuracy/", daily.accuracy, name="daily_accuracy"),
    path("daily/analysis/", daily.analysis, name="daily_analysis"),
    path("practice/", views.board, {"slot": PRACTICE}, name=PRACTICE),
    path("game/<slug:slot>/log/", sheets.log, name="log"),
    path("game/<slug:slot>/discard/", sheets.discard, name="discard"),
    path("game/<slug:slot>/record/", sheets.record, name="record"),
    path("friends/", room_choosing.friends, name="friends"),
    path("room/<str:code>/", room_views.room, name="room"),
    path("room/<str:code>/rules/", room_choosing.rules, name="room_rules"),
    path("room/<str:code>/people/", room_sheets.people, name="room_people"),
    path("room/<str:code>/log/", room_sheets.log, name="room_log"),
    path("room/<str:code>/record/", room_sheets.record, name="room_record"),
    path("keys/", keys.show, name="keys"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("settings/", settings.edit, name="settings"),
    path("carry/", carrying.offer, name="carry"),
    path("carry/<slug:token>/", carrying.follow, name="carried"),
    path("erase/", erasing.erase, name="erase"),
    path("stats/", stats.show, name="stats"),
    path("stats/<slug:variant>/reset/", stats.reset, name="reset"),
]
