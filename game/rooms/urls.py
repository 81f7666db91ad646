"""Games between people."""

from django.urls import path

from game.rooms import choosing, dialogs, views

app_name = "rooms"
urlpatterns = [
    path("friends/", choosing.friends, name="friends"),
    path("room/<str:code>/", views.room, name="room"),
    path("room/<str:code>/rules/", choosing.rules, name="rules"),
    path("room/<str:code>/people/", dialogs.people, name="people"),
    path("room/<str:code>/log/", dialogs.log, name="log"),
    path("room/<str:code>/record/", dialogs.record, name="record"),
]
