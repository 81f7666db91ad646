"""The real routes, and a bare view to compare a move with."""

from django.http import HttpResponse
from django.urls import path

from durak_site import urls

urlpatterns = [path("bare/", lambda request: HttpResponse("ok")), *urls.urlpatterns]
handler500 = urls.handler500
