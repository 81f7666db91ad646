"""The visitor's own pages."""

from django.urls import path

from game.visitors import erasing, forms, keys, views

app_name = "visitors"
urlpatterns = [
    path("keys/", keys.show, name="keys"),
    path("settings/", forms.edit, name="settings"),
    path("carry/", views.offer, name="carry"),
    path("carry/<slug:token>/", views.follow, name="carried"),
    path("erase/", erasing.erase, name="erase"),
]
