slug: airline-flights
name: Change flights or cabin
format: json
schema:
  type: object
  required: [reservation_id, cabin, flights, payment_id]
  properties:
    reservation_id: {type: string}
    cabin: {enum: [basic_economy, economy, business]}
    flights:
      type: array
      minItems: 1
      items:
        type: object
        required: [flight_number, date]
        properties: {flight_number: {type: string}, date: {type: string}}
    payment_id: {type: string}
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
            for key in ['reservation_id', 'user_id', 'cabin', 'origin', 'destination', 'flight_type'])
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
  profile_methods: "[id for c in lookups for id in c.result.payment_methods]"
  used_methods: >
    [get(p, 'payment_id') for r in reservations if is_list(get(r, 'payment_history')) for p in r.payment_history]
  # Each is [reservation, number, date].
  booked: "[[r.reservation_id, get(f, 'flight_number'), get(f, 'date')] for r in reservations for f in r.flights]"
  # Each is [number, date, flight]. A direct search's flights have their date only in its arguments.
  direct: >
    [[get(f, 'flight_number'), get(c.arguments, 'date'), f]
     for c in calls if c.tool == 'search_direct_flight' and is_list(c.result) for f in c.result]
  connecting: >
    [[get(f, 'flight_number'), get(f, 'date'), f]
     for c in calls if c.tool == 'search_onestop_flight' and is_list(c.result)
     for trip in c.result if is_list(trip) for f in trip]
  offers: "[o for o in direct + connecting if get(o[2], 'status') == 'available']"
  available: "[o[:2] for o in offers]"
  # Each is [number, origin, destination].
  routes: >
    distinct([[f.flight_number, f.origin, f.destination] for f in [o[2] for o in offers] + [f for r in states for f in r.flights]
              if all(is_text(get(f, key)) for key in ['flight_number', 'origin', 'destination'])])
  known_routes: "[route[0] for route in routes]"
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

  # A basic economy reservation may move to another cabin, but not to other flights.
  - id: basic_economy
    name: Basic economy keeps its flights
    when: "[data.reservation_id, 'basic_economy'] in cabins"
    check: expression
    that: >
      all([data.reservation_id, f.flight_number, f.date] in booked for f in data.flights)
      and len(data.flights) == len([leg for leg in booked if leg[0] == data.reservation_id])
    field: flights
    message: the flights of a basic economy reservation cannot be changed
    fix: Keep the same flights, or tell the user that this change is not allowed.

  # Other flights must serve the same trip. As the cabin is the whole reservation's, no leg may be left out.
  - id: same_trip
    name: Origin, destination and trip type stay the same
    when: >
      all(f.flight_number in known_routes for f in data.flights)
      and [[data.reservation_id, f.flight_number, f.date] for f in data.flights]
          != [leg for leg in booked if leg[0] == data.reservation_id]
    check: expression
    # Every airport that is reached is left again, but for the one where the trip ends.
    that: >
      all(r.destination in [leg[2] for leg in legs]
          and sorted([r.origin] + [leg[2] for leg in legs]) == sorted([leg[1] for leg in legs] + [end])
          for r in reservations if r.reservation_id == data.reservation_id
          for legs in [[route for f in data.flights for route in routes if route[0] == f.flight_number]]
          for end in [r.origin if r.flight_type == 'round_trip' else r.destination])
    field: flights
    message: these flights change the reservation's origin, destination or trip type
    fix: >
      List every leg of the trip, the unchanged ones too. If the user wants other airports or another trip type,
      say that a change cannot do that.

  # Only a flight whose status is "available" can be booked.
  - id: flights_available
    name: A search showed each new flight as available
    when: data.reservation_id in known_reservations
    check: expression
    that: >
      all([data.reservation_id, f.flight_number, f.date] in booked or [f.flight_number, f.date] in available
          for f in data.flights)
    field: flights
    message: no search has shown one of the new flights as available on its date
    fix: Search for each new flight on its date, and choose only from the results.
  - id: enough_seats
    name: Each new flight has a seat for everyone
    check: expression
    that: >
      all(seats >= len(r.passengers)
          for r in reservations if r.reservation_id == data.reservation_id
          for f in data.flights if [r.reservation_id, f.flight_number, f.date] not in booked
          for o in [o for o in offers if o[:2] == [f.flight_number, f.date]][-1:]
          for seats in [get(get(o[2], 'available_seats'), data.cabin)] if is_number(seats))
    field: flights
    message: a new flight has too few seats in this cabin
    fix: Offer the user another flight or cabin.

  # Payment: the difference goes to or from one gift card or credit card, which the user names.
  - id: card_only
    name: Paid by gift card or credit card
    check: expression
    that: not startswith(data.payment_id, 'certificate')
    field: payment_id
    message: a travel certificate cannot pay for a change
    fix: Ask the user for a gift card or a credit card.
  - id: payment_in_profile
    name: The payment method is the user's
    check: expression
    that: >
      data.payment_id in profile_methods if lookups
      else data.payment_id in used_methods or any(lower(data.payment_id) in text for text in user_texts)
    field: payment_id
    message: this is not one of the user's known payment methods
    fix: Call get_user_details, and use the id of the method that the user chose.
  - id: payment_chosen
    name: The user chose the payment method
    judge: The user named or accepted this payment method for the price difference or the refund.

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
