"""Moves Django's clock forward."""

from datetime import datetime, timedelta

import pytest


@pytest.fixture
def days_pass(monkeypatch):
    class Later(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + cls.ahead

    def days_pass(days=1):
        Later.ahead += timedelta(days)

    monkeypatch.setattr("django.utils.timezone.datetime", Later)
    return days_pass
