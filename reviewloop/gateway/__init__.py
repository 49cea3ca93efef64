"""Stands in for a provider's API, so that an application's own calls are reviewed. See docs/gateway.md."""
