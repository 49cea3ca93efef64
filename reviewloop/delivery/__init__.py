"""Sends what the outbox holds: webhooks, the released text by email, and notices."""
