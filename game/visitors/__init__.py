"""The visitor: sessions, settings, linking browsers and erasing."""
