slug: airline-passengers
name: Change passengers
format: json
schema:
  type: object
  required: [reservation_id, passengers]
  properties:
    reservation_id: {type: string}
    passengers:
      type: array
      minItems: 1
      items:
        type: object
        required: [first_name, last_name, dob]
        properties: {first_name: {type: string}, last_name: {type: string}, dob: {type: string}}
values:
  user_texts: "[lower(m.text) for m in messages if m.role == 'user']"
  assent: >
    ['yes', 'confirm', 'proceed', 'go ahead', 'go with', 'please do', 'sounds good', 'correct', 'sure', 'okay']
  # A refused call's result is a text, so only objects count as facts.
  lookups: "[c for c in calls if c.tool == 'get_user_details' and is_object(get(c.result, 'payment_methods'))]"
  known_users: "[get(c.arguments, 'user_id') for c in lookups]"
  # A lookup and an update both return the whole reservation. The last one is its present state.
  states: >
    [c.result for c in calls
     if all(is_text(get(c.result, key))
            for key in ['reservation_id', 'user_id', 'cabin'])
     and all(is_list(get(c.result, key)) for key in ['flights', 'passengers'])]
  known_reservations: distinct([r.reservation_id for r in states])
  reservations: "[[r for r in states if r.reservation_id == id][-1] for id in known_reservations]"
  cancelled: "[r.reservation_id for r in reservations if get(r, 'status') == 'cancelled']"
  of_strangers: >
    [r.reservation_id for r in reservations
     if r.user_id not in known_users and not any(lower(r.user_id) in text for text in user_texts)]
criteria:
  # The agent starts from the user's id and the reservation's.
  - id: reservation_read
    name: The reservation was looked up
    check: expression
    that: data.reservation_id in known_reservations
    field: reservation_id
    message: this reservation has not been looked up, so the policy cannot be applied to it
    fix: Call get_reservation_details first.
  - id: own_reservation
    name: The reservation is the user's
    check: expression
    that: data.reservation_id not in of_strangers
    field: reservation_id
    message: the reservation is under a user id that the user has not given
    fix: Ask for the user's id, and act only on that user's reservations.
  - id: not_cancelled
    name: The reservation still stands
    check: expression
    that: data.reservation_id not in cancelled
    field: reservation_id
    message: this reservation is already cancelled
    fix: Do not make this call. Tell the user that the reservation is cancelled.

  # Who flies may change, but not how many.
  - id: same_number
    name: The number of passengers stays the same
    check: expression
    that: >
      all(len(data.passengers) == len(r.passengers)
          for r in reservations if r.reservation_id == data.reservation_id)
    field: passengers
    message: this changes the number of passengers
    fix: List every passenger, the unchanged ones too. Nobody can add or remove one, so do not transfer the user.
  - id: passengers_given
    name: Names and dates of birth come from the user or the records
    check: fields_grounded
    fields: [passengers.*.first_name, passengers.*.last_name, passengers.*.dob]
    sources: "[user_texts, tool_results]"
    fix: Ask the user for each passenger's first name, last name and date of birth.

  # General rules: the user hears the details and agrees before anything changes, and calls go one by one.
  - id: user_was_asked
    name: The user has answered the agent
    check: expression
    that: any(m.role == 'assistant' for m in messages[:-1])
    message: the user has not yet been shown anything to confirm
    fix: List the details of this action, and wait for the user's yes.
  - id: said_yes
    name: The user's last message sounds like a yes
    severity: warning  # words only hint at consent; the judge decides
    check: expression
    that: any(word in lower(question) for word in assent)
    message: the user's last message has no word of agreement
    fix: List the details of this action, and wait for the user's yes.
  - id: confirmed
    name: The user confirmed these details
    judge: >
      The agent told the user the details of this action, the user then clearly agreed, and the call does what
      was agreed. One yes may cover several actions that were listed together.
  - id: one_call
    name: One call at a time
    check: expression
    that: not get(input, 'other_calls')
    message: the same reply makes another change
    fix: Make one call, and wait for its result before the next.
