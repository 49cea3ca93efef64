"""What the Python programs share. Each line in is a user's turn, and each line out a reply."""

import asyncio
import json
import sys
from pathlib import Path


def look_up(order: str) -> dict:
    """Finds an order."""
    return {"order": order, "total": 320}


def refund(order: str, amount: float, reason: str) -> str:
    """Pays money back."""
    with Path("refunds.jsonl").open("a") as paid:
        print(json.dumps({"order": order, "amount": amount, "reason": reason}), file=paid)
    return "Paid."


def serve(turn):
    """`turn(history, text, streamed)` gives the words that the user saw, and the history after them."""
    history = []
    loop = asyncio.get_event_loop()  # the snippet's, to which its connections belong
    for line in sys.stdin:
        asked = json.loads(line)
        history = [] if asked["begins"] else history
        shown, history = loop.run_until_complete(turn(history, asked["text"], asked["streamed"]))
        print(json.dumps(shown), flush=True)
