slug: refund-approval
name: Refund approval
# The draft is the arguments of an agent's `refund` call. The support-chat example sends those here.
format: json
schema:
  type: object
  additionalProperties: false
  required: [order, amount, reason]
  properties:
    order: {type: string}
    amount: {type: number, exclusiveMinimum: 0, title: Amount in dollars}
    reason: {enum: [damaged, late, wrong item, changed mind]}
values:
  # One reply may call the tool several times, and many small refunds are a large one.
  others: "[call.arguments for call in other_calls if call.tool == tool] if 'other_calls' in input else []"
  # A tool's result may be anything, such as a number or an error's text.
  orders: "[found for found in tool_results if get(found, 'order') and is_number(get(found, 'total'))]"
review:
  summary: "Refund ${data.amount} on order {data.order}: {data.reason}"
  hold_when: data.amount + sum([other.amount for other in others]) > 50
  due_in_minutes: 30
  reject_reasons: [Not eligible, Already refunded, Needs more proof]
calibration:
  # Any amount up to the total is sound, and the other errors are those of prose.
  not_relevant: [changed_field, changed_number, wrong_amount, missing_date, missing_link, swapped_name, invented_sentence, rude_tone]
criteria:
  # What the shop's own tool said of the order counts, and not what the customer or the model says.
  # All of an order's refunds add up, in whichever conversations they are made.
  - id: within_total
    name: Within the order's total
    check: running_total
    amount: data.amount
    per: data.order
    limit: max([0] + [order.total for order in orders if order.order == data.order])
    message: with the earlier refunds, this is more than was paid for that order, or the order was not looked up
    overridable: false
  # Calls that wait for a person side by side are not in that total yet.
  - id: together_within_total
    name: Within the total, with the reply's other refunds
    when: len(others) > 0
    check: expression
    that: >
      any([data.amount + sum([other.amount for other in others if other.order == data.order]) <= order.total
           for order in orders if order.order == data.order])
    field: amount
    message: together, these refunds are more than was paid for that order
    overridable: false
