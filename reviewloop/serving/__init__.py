"""The ASGI server: what waits is served here without a thread, and the rest by Django in pools of threads."""
