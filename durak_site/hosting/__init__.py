"""Running the site: the `durak` command, its configuration, the server, backups and sweeping."""
