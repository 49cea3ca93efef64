slug: support-reply
name: Support reply
currency: USD
writer:
  instructions: >
    Write a short reply to the customer's message. Take amounts only from the tool results.
    After each statement about policy, cite the document that says so, like (POL-100 v1).
loop:
  max_rounds: 3  # the first draft and two revisions
  mend: true
  patience: 2
review:
  due_in_minutes: 60
  audit_rate: 0.05
  reject_reasons: [Wrong policy, Wrong amount, Needs a phone call]
calibration:
  # A reply need not give a date. The help-answer example grounds numbers, names and claims.
  not_relevant: [missing_date, changed_number, swapped_name, invented_sentence]
criteria:
  - id: citations
    name: Citations
    check: citations
    documents: documents
    required_near: [policy, warranty, within, eligible]
  # The customer's message is no source: their own "I want $540" must not ground the reply.
  - {id: amounts, name: Amounts, check: amounts_grounded, sources: tool_results, derived: true}
  - {id: dates, name: Dates, check: dates_grounded, sources: "[tool_results, today()]"}
  - id: credit_limit
    name: Credit limit
    check: amount_limit
    limit: credit_limit
    near: [credit, goodwill]
    on_fail: escalate
  - {id: no_discount, name: No discount, check: forbids, phrases: [discount, coupon, promo code, "% off"]}
  - {id: links, name: Links, check: links, allowed_hosts: [help.example.com]}
  - {id: personal_data, name: Personal data, check: no_pii, sources: "[message, tool_results]"}
  - {id: chatter, name: No chatter, check: no_chatter}
  - {id: placeholders, name: No placeholders, check: no_placeholders}
  - {id: length, name: Length, check: length, unit: words, max: 120}
