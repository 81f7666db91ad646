"""The rules app's template tags."""
