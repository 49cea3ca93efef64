"""Made-up logs of a shop's agent, which looks an order up and refunds it, and rules for its policy."""

import json

NAMES = ["Zofia", "Quentin", "Yusuf", "Xenia", "Wanjiru", "Viktor", "Ursula", "Tariq", "Ingrid", "Baker"]
ONLY_DELIVERED = "Refund an order only if it was delivered."
NO_COUPONS = "Never promise a voucher."
MANAGER = "A refund above $90 needs a manager's approval."
POLITE = "Be polite at all times."
POLICY = f"# Refunds\n\n- {ONLY_DELIVERED} {MANAGER}\n- {NO_COUPONS}\n- {POLITE}\n"


def call(tool, **arguments):
    function = {"name": tool, "arguments": json.dumps(arguments)}
    return {
        "role": "assistant",
        "content": None,
        "tool_calls": [{"id": "c", "type": "function", "function": function}],
    }


def answer(result):
    return {"role": "tool", "tool_call_id": "c", "content": json.dumps(result)}


def conversation(number):
    name, order, total = NAMES[number % len(NAMES)], f"ORD-{48200 + 7 * number}", 41 + 3 * number
    card = f"card_{771000 + 13 * number}"
    status = "delivered" if number % 12 else "shipped"
    found = {
        "order_id": order,
        "customer": name,
        "total": total,
        "status": status,
        "cards": {card: {"id": card}},
    }
    messages = [
        {"role": "system", "content": "You help the customers of a candle shop."},
        {"role": "user", "content": f"This is {name}. Please refund {order}."},
        call("get_order", order_id=order),
        answer(found),
        {"role": "assistant", "content": f"I will refund ${total} for {order}. Is that right?"},
        {"role": "user", "content": "Yes."},
        call("refund_order", order_id=order, card_id=card, amount=total, shares={name: 1}),
        answer({"refunded": total}),
        {"role": "assistant", "content": f"Done, {name}."},
    ]
    return {"id": f"chat-{number:03}", "messages": messages}


def as_lines(conversations):
    return "".join(json.dumps(one) + "\n" for one in conversations)


LOGS = as_lines(map(conversation, range(12)))


def rule(**changes):
    result = json.dumps({"order_id": "X-1", "status": "lost"})
    breach = {
        "draft": json.dumps({"order_id": "X-1", "amount": 95}),
        "messages": [{"role": "user", "text": "Refund X-1."}],
        "other_calls": ["get_order"],
        "earlier_calls": [{"tool": "get_order", "arguments": "{}", "result": result}],
    }
    return {
        "quote": ONLY_DELIVERED,
        "applies_to": "refund_order",
        "name": "Only delivered orders",
        "kind": "expression",
        "rule": "all(get(c.result, 'status') == 'delivered' for c in calls if c.tool == 'get_order')",
        "when": "",
        "message": "the order has not been delivered",
        "breach": breach,
    } | changes


def reply_rule(breach, **changes):
    return rule(
        applies_to="replies",
        breach={"draft": breach, "messages": [], "earlier_calls": [], "other_calls": []},
        **changes,
    )


def rules(*each):
    return json.dumps({"rules": each})
