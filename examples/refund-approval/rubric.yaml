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
  - id: within_total
    name: Within the order's total
    check: expression
    that: >
      any([data.amount + sum([other.amount for other in others if other.order == data.order]) <= found.total
           for found in tool_results if 'total' in found and found.order == data.order])
    field: amount
    message: this is more than was paid for that order, or the order was not looked up
    overridable: false
