"""The Django project: settings, middleware and hosting."""
