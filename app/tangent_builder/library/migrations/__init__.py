"""The alembic scripts that bring a library up to date."""
