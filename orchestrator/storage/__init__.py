"""What history and alerts share: the stream of results, SQLite, filters and pages."""
