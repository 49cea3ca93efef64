"""What the gateway records apart from runs. It gathers in memory, so that no answer waits for it."""

import threading
from collections import Counter
from decimal import Decimal

from django.db import OperationalError
from django.db.models import F
from django.utils import timezone

from reviewloop.core.db import writing
from reviewloop.engine.requests.item import storable_tool_name
from reviewloop.gateway.reply import ProviderReply
from reviewloop.runs.billing.brakes import Meter
from reviewloop.runs.models import GatewayNote

MOST_TOOLS = 10_000  # that one process takes note of, since callers choose their names


class Notes:
    def __init__(self) -> None:
        self._notes: list[tuple[int, str, str]] = []  # each a rubric, a kind and a name
        self._costs: list[tuple[Meter, Decimal | None]] = []
        self._tools_seen: set[tuple[int, str, str]] = set()
        self._storing = threading.Lock()

    def saw_tools(self, reply: ProviderReply) -> None:
        """Less the one that the request demands, whose calls are structured answers."""
        request = reply.request
        for name in {*request.sorted.tools, *(call.name for call in reply.calls)} - {request.demanded_tool}:
            note = request.rubric.pk, GatewayNote.Kind.TOOL, storable_tool_name(name)
            if note not in self._tools_seen and len(self._tools_seen) < MOST_TOOLS:
                self._tools_seen.add(note)
                self._notes.append(note)

    def skipped(self, rubric_id: int, cause: str) -> None:
        self._notes.append((rubric_id, GatewayNote.Kind.SKIPPED, cause))

    def refused(self, rubric_id: int, cause: str) -> None:
        self._notes.append((rubric_id, GatewayNote.Kind.REFUSED, cause))

    def owe(self, meter: Meter, usd: Decimal | None) -> None:
        """A call that no run accounts for still counts toward the limits."""
        self._costs.append((meter, usd))

    def count_spend(self, meter: Meter, usd: Decimal | None) -> None:
        """At once, if the database allows."""
        try:
            with writing(durable=False):
                meter.count(usd)
        except OperationalError:
            self.owe(meter, usd)

    def store(self) -> None:
        """What cannot be stored now stays for the next time."""
        with self._storing:
            notes, costs = list(self._notes), list(self._costs)
            if not notes and not costs:
                return
            with writing(durable=False):
                for (rubric_id, kind, name), count in sorted(Counter(notes).items()):
                    note, _ = GatewayNote.objects.get_or_create(rubric_id=rubric_id, kind=kind, name=name)
                    GatewayNote.objects.filter(pk=note.pk).update(
                        count=F("count") + count, last_at=timezone.now()
                    )
                for meter, usd in costs:
                    meter.count(usd)
            del self._notes[: len(notes)], self._costs[: len(costs)]
