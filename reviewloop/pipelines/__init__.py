"""Stored pipelines and their runs, on the same workers, leases and outbox as any run."""
