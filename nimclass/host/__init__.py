"""Everything about the machine that serves: data folder, addresses, web server and backups."""
