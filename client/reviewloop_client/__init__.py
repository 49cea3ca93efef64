"""Has a reviewloop server review what your application writes."""

from reviewloop_client.clients import AsyncClient, Client
from reviewloop_client.results import Feedback, Finding, ReviewloopError, Run

__all__ = ["AsyncClient", "Client", "Feedback", "Finding", "ReviewloopError", "Run"]
