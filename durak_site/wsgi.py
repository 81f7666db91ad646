"""The WSGI application. Importing it loads the computer player, so that no visitor waits for that."""

import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from game.ai import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "durak_site.settings")
application = get_wsgi_application()
warm_up()
get_resolver().check()  # imports every view
