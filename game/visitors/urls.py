"""The visitor's own pages."""

from django.urls import path

from game.visitors import carrying, erasing, keys, settings

app_name = "visitors"
urlpatterns = [
    path("keys/", keys.show, name="keys"),
    path("settings/", settings.edit, name="settings"),
    path("carry/", carrying.offer, name="carry"),
    path("carry/<slug:token>/", carrying.follow, name="carried"),
    path("erase/", erasing.erase, name="erase"),
]
