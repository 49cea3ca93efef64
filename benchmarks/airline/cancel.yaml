slug: airline-cancel
name: Cancel a reservation
format: json
schema:
  type: object
  required: [reservation_id]
  properties:
    reservation_id: {type: string}
values:
  now: "'2024-05-15T15:00:00'"  # the policy's clock, which stands still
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
            for key in ['reservation_id', 'user_id', 'cabin', 'created_at', 'insurance'])
     and all(is_list(get(c.result, key)) for key in ['flights', 'passengers'])]
  known_reservations: distinct([r.reservation_id for r in states])
  reservations: "[[r for r in states if r.reservation_id == id][-1] for id in known_reservations]"
  cancelled: "[r.reservation_id for r in reservations if get(r, 'status') == 'cancelled']"
  of_strangers: >
    [r.reservation_id for r in reservations
     if r.user_id not in known_users and not any(lower(r.user_id) in text for text in user_texts)]
  # After a change of cabin the API still reports the old one, so the accepted call's argument counts.
  changes: "[c.arguments for c in calls if c.tool == 'update_reservation_flights' and is_object(c.result)]"
  cabins: >
    [[r.reservation_id,
      get(get([a for a in changes if get(a, 'reservation_id') == r.reservation_id], -1), 'cabin', r.cabin)]
     for r in reservations]
  just_booked: >
    [r.reservation_id for r in reservations
     if startswith(r.created_at, '20') and hours_between(r.created_at, now) <= 24]
  business: "[pair[0] for pair in cabins if pair[1] == 'business']"
  insured: "[r.reservation_id for r in reservations if r.insurance == 'yes']"
  begun: >
    [r.reservation_id for r in reservations
     if any(startswith(get(f, 'date'), '20') and f.date < date(now) for f in r.flights)]
  # No tool gives a booked flight's status, so code goes by the user's word, and the judge weighs it.
  airline_cancelled: >
    any(phrase in text for text in user_texts for phrase in
        ['airline cancel', 'airline has cancel', 'airline had cancel', 'you cancelled', 'you canceled',
         'cancelled by', 'canceled by', 'was cancel', 'were cancel', 'got cancel', 'has been cancel',
         'cancelled flight', 'canceled flight'])
  health_or_weather: >
    any(word in text for text in user_texts for word in
        ['health', 'sick', ' ill', 'unwell', 'not well', 'feeling well', 'medical', 'doctor', 'hospital', 'surgery',
         'injur', 'covid', ' flu', 'fever', 'weather', 'storm', 'hurricane', 'snow', 'blizzard', 'flood', 'tornado'])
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

  # The grounds: a booking up to a day old, the airline's own cancellation, business class, or insurance.
  - id: has_grounds
    name: The policy allows this cancellation
    when: data.reservation_id in known_reservations
    check: expression
    that: data.reservation_id in just_booked + business + insured or airline_cancelled
    message: this economy or basic economy reservation is over 24 hours old and has no insurance
    fix: Unless the airline cancelled the flight, tell the user that it cannot be cancelled, whatever their membership.
  # Insurance covers health and weather only.
  - id: insured_reason
    name: The reason sounds like one that the insurance covers
    severity: warning  # words only hint at the reason; the judge decides
    when: data.reservation_id in insured and data.reservation_id not in just_booked + business
    check: expression
    that: health_or_weather or airline_cancelled
    message: only the insurance could allow this, and the user has not mentioned health or weather
    fix: Ask for the reason. Unless it is health, weather or the airline's cancellation, turn the request down.
  - id: reason
    name: The user gave a reason, and it suffices
    judge: >
      The user gave a reason for cancelling. If the reservation is in neither `just_booked` nor `business`, the
      reason is that the airline cancelled one of its flights, or else it is in `insured` and the reason is health
      or weather.

  # A trip that has begun is for a human agent.
  - id: not_flown
    name: No flight has been flown
    when: data.reservation_id not in business
    check: expression
    that: data.reservation_id not in begun or airline_cancelled
    message: a flight of this reservation is in the past
    fix: Do not cancel it. Transfer the user to a human agent.
  - id: business_not_flown
    name: No business flight has been flown
    severity: warning  # the policy also lets business class be cancelled at any time, and does not say which wins
    when: data.reservation_id in business
    check: expression
    that: data.reservation_id not in begun or airline_cancelled
    message: a flight of this reservation is in the past
    fix: Transfer the user to a human agent.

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
