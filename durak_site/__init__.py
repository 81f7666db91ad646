"""The Django project: settings, middleware, the session engine and hosting."""
