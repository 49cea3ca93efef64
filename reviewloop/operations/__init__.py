"""Running the service: the audit log, people and tokens, and its health."""
