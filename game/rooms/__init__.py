"""Games between people: a room, its lobby, its clocks and its pages."""
