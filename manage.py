#!/usr/bin/env python
"""Django's commands, in a checkout: `uv run manage.py runserver`."""

from durak_site.hosting.command import manage

if __name__ == "__main__":
    manage()
