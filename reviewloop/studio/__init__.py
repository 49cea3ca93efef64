"""Where admins write rubrics."""
