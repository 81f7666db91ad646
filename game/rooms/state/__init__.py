"""A room as an immutable value, and the pure reducer that changes it."""
