"""The visitor's own pages."""

from django.urls import path

from game.visitors import views

app_name = "visitors"
urlpatterns = [
    path("keys/", views.keys, name="keys"),
    path("settings/", views.settings, name="settings"),
    path("carry/", views.browsers, name="browsers"),
    path("carry/<slug:token>/", views.device_link, name="device_link"),
    path("erase/", views.erase, name="erase"),
]
