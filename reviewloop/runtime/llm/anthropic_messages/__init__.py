"""Anthropic's Messages API. Only the clients, which make reviewloop's own calls, need its SDK."""
