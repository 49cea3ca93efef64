"""Executes runs: leases, the Celery task and the sweeper."""
