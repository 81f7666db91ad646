"""Reviews, and the check of a deal."""

from django.urls import path

from game.review import daily, fair, uploads, views

app_name = "review"
urlpatterns = [
    path("review/", uploads.upload, name="upload"),
    path("review/<str:link>/", views.review, name="review"),
    path("review/<str:link>/position/", views.position, name="position"),
    path("review/<str:link>/analysis/", views.analysis, name="analysis"),
    path("review/<str:link>/accuracy/", views.accuracy, name="accuracy"),
    path("review/<str:link>/replay/", views.replay, name="replay"),
    path("review/<str:link>/record/", views.download, name="record"),
    path("daily/accuracy/", daily.accuracy, name="daily_accuracy"),
    path("daily/analysis/", daily.analysis, name="daily_analysis"),
    path("fair/", fair.explain, name="fair"),
    path("fair/<str:link>/", fair.verify, name="verify"),
]
