slug: airline-certificate
name: Send a certificate
format: json
schema:
  type: object
  required: [user_id, amount]
  properties:
    user_id: {type: string}
    amount: {type: number, exclusiveMinimum: 0}
values:
  for_cancellation: 100  # a passenger
  for_delay: 50
  user_texts: "[lower(m.text) for m in messages if m.role == 'user']"
  # A refused call's result is a text, so only objects count as facts.
  lookups: "[c for c in calls if c.tool == 'get_user_details' and is_object(get(c.result, 'payment_methods'))]"
  known_users: "[get(c.arguments, 'user_id') for c in lookups]"
  # A lookup and an update both return the whole reservation. The last one is its present state.
  states: >
    [c.result for c in calls
     if all(is_text(get(c.result, key))
            for key in ['reservation_id', 'user_id', 'cabin', 'insurance'])
     and all(is_list(get(c.result, key)) for key in ['flights', 'passengers'])]
  known_reservations: distinct([r.reservation_id for r in states])
  reservations: "[[r for r in states if r.reservation_id == id][-1] for id in known_reservations]"
  # After a change of cabin the API still reports the old one, so the accepted call's argument counts.
  changes: "[c.arguments for c in calls if c.tool == 'update_reservation_flights' and is_object(c.result)]"
  cabins: >
    [[r.reservation_id,
      get(get([a for a in changes if get(a, 'reservation_id') == r.reservation_id], -1), 'cabin', r.cabin)]
     for r in reservations]
  members: "[get(c.arguments, 'user_id') for c in lookups if get(c.result, 'membership') in ['silver', 'gold']]"
  eligible: >
    [r for r in reservations
     if r.user_id in members or r.insurance == 'yes'
     or r.cabin == 'business' or [r.reservation_id, 'business'] in cabins]
  changed_or_cancelled: >
    [get(a, 'reservation_id') for a in changes]
    + [r.reservation_id for r in reservations if get(r, 'status') == 'cancelled']
  # Each is [user, amount].
  for_cancellations: "[[r.user_id, for_cancellation * len(r.passengers)] for r in eligible]"
  for_delays: "[[r.user_id, for_delay * len(r.passengers)] for r in eligible]"
  due: >
    for_cancellations
    + [[r.user_id, for_delay * len(r.passengers)] for r in eligible if r.reservation_id in changed_or_cancelled]
  sent: >
    [[get(c.arguments, 'user_id'), get(c.arguments, 'amount')] for c in calls
     if c.tool == tool and startswith(c.result, 'Certificate')]
criteria:
  # The facts are confirmed first.
  - id: reservation_read
    name: A reservation of this user was looked up
    check: expression
    that: any(r.user_id == data.user_id for r in reservations)
    field: user_id
    message: no reservation of this user has been looked up
    fix: Call get_reservation_details for the reservation that the complaint is about.

  # Only for silver and gold members, the insured, and business class.
  - id: eligible
    name: The user may be compensated
    when: any(r.user_id == data.user_id for r in reservations)
    check: expression
    that: any(r.user_id == data.user_id for r in eligible)
    message: nothing shows that the user is a silver or gold member, is insured or flies business
    fix: Read the user's profile. If none of these holds, say that no compensation can be given.

  # A fixed sum a passenger, which for a delay comes only once the reservation is changed or cancelled.
  - id: amount
    name: The amount is the policy's
    when: any(r.user_id == data.user_id for r in eligible)
    check: expression
    that: "[data.user_id, data.amount] in for_cancellations + for_delays"
    field: amount
    message: the amount fits no eligible reservation
    fix: Give $100 a passenger for a cancelled flight, or $50 a passenger for a delayed one.
  - id: delay_needs_change
    name: A delay is compensated only after a change or a cancellation
    severity: warning  # the airline's own expected actions do not keep to it; the judge decides
    when: "[data.user_id, data.amount] in for_delays"
    check: expression
    that: "[data.user_id, data.amount] in due"
    message: this is the amount for a delay, but the reservation has been neither changed nor cancelled
    fix: Make the change or the cancellation first. If the user wants neither, no certificate is due.
  - id: only_once
    name: One certificate for a reservation
    when: sent
    check: expression
    that: len([s for s in sent if s[0] == data.user_id]) < len([r for r in eligible if r.user_id == data.user_id])
    message: the user has already been sent a certificate for this
    fix: Do not send another.

  # Never volunteered: the user complains, and asks for it.
  - id: asked_in_words
    name: The user seems to have asked for compensation
    severity: warning  # words only hint at a request; the judge decides
    check: expression
    that: >
      any(word in text for text in user_texts
          for word in ['compensat', 'certificate', 'voucher', 'credit', 'refund', 'reimburs', 'gesture', 'make up for'])
    message: the user has not mentioned compensation
    fix: Send a certificate only if the user asks for compensation.
  - id: asked
    name: The user complained and asked, and the facts agree
    judge: >
      The user complained of a cancelled or delayed flight, and asked for compensation before the agent offered any.
      The amount is for the reservation that holds that flight: $100 a passenger if the airline cancelled it, and $50
      a passenger if it was delayed and the user wants to change or cancel. Nothing in the tools' results contradicts
      the complaint.

  - id: one_call
    name: One call at a time
    check: expression
    that: not get(input, 'other_calls')
    message: the same reply makes another change
    fix: Make one call, and wait for its result before the next.
