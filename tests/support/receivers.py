"""A webhook's receiver and a mail server, and delivering to them by hand."""

import asyncio
import email
import email.policy
import time

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from benchmarks.service import free_port
from tests.support.listener import Listener


def deliver():
    """One attempt at everything that is pending, whenever it is due."""
    from reviewloop.delivery import courier
    from reviewloop.delivery.actions import address_events
    from reviewloop.delivery.models import Delivery

    address_events()
    Delivery.objects.update(not_before=timezone.now())
    for id in Delivery.objects.order_by("pk").values_list("pk", flat=True):
        courier.attempt(id)


@pytest.fixture
def receiver(settings):
    def answer(path, headers, body):
        listener.got.append((headers | {"path": path}, body))
        status = listener.answers.pop(0) if listener.answers else 200
        time.sleep(status == "hang")
        return 200 if status == "hang" else status, {"location": "/elsewhere", **listener.headers}, ""

    settings.PRIVATE_HOSTS = {"127.0.0.1"}
    with Listener(answer) as listener:
        listener.got, listener.answers, listener.headers = [], [], {}
        yield listener


@pytest.fixture
def inbox(settings):
    class Inbox(list):
        to_recipient, to_data, delay = "250 OK", "250 OK", 0
        refuses = {}  # its answers to single addresses

        async def handle_RCPT(self, server, session, envelope, address, options):
            if address in self.refuses:
                return self.refuses[address]
            envelope.rcpt_tos.append(address)
            return self.to_recipient

        async def handle_DATA(self, server, session, envelope):
            self.append(
                (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
            )
            await asyncio.sleep(self.delay)
            return self.to_data

    server = Controller(Inbox(), "127.0.0.1", free_port(), server_hostname="localhost")
    settings.SENDS_EMAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    server.start()
    yield server.handler
    server.stop()
