"""Games between people."""

from django.urls import path

from game.rooms import views

app_name = "rooms"
urlpatterns = [
    path("friends/", views.friends, name="friends"),
    path("room/<str:code>/", views.room, name="room"),
    path("room/<str:code>/rules/", views.rules, name="rules"),
    path("room/<str:code>/people/", views.people, name="people"),
    path("room/<str:code>/face/", views.face, name="face"),
    path("room/<str:code>/log/", views.log, name="log"),
    path("room/<str:code>/record/", views.record, name="record"),
]
