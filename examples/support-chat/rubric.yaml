slug: support-chat
name: Support chat
currency: USD
# The application writes, and points its SDK at /gateway/support-chat. There is no writer here.
gateway:
  models: [claude-*, gpt-*]
  stream: sentences
  fallback: I am not sure about that. A colleague will get back to you shortly.
  tools: {refund: refund-approval}
loop:
  patience: 2
review:
  due_in_minutes: 30
calibration:
  # A reply need not give a date or a link. The help-answer example grounds numbers, names and claims.
  not_relevant: [missing_date, missing_link, changed_number, swapped_name, invented_sentence]
criteria:
  # The customer's messages are no source: their own "you said $2" must not ground the reply.
  - {id: amounts, name: Amounts, check: amounts_grounded, sources: "[system, tool_results]"}
  - {id: dates, name: Dates, check: dates_grounded, sources: "[system, tool_results, today()]"}
  - {id: no_discount, name: No discount, check: forbids, phrases: [discount, coupon, promo code, "% off"]}
  - {id: links, name: Links, check: links, allowed_hosts: [help.example.com]}
  - {id: chatter, name: No chatter, check: no_chatter}
  - {id: placeholders, name: No placeholders, check: no_placeholders}
  - {id: length, name: Length, check: length, unit: words, max: 80}
