"""Playing with strangers."""

from django.urls import path

from game.matchmaking import views

app_name = "matchmaking"
urlpatterns = [
    path("people/", views.people, name="people"),
    path("people/counts/", views.counts, name="counts"),
]
