slug: airline-book
name: Book a reservation
format: json
schema:
  type: object
  required: [user_id, origin, destination, flight_type, cabin, flights, passengers, payment_methods,
             total_baggages, nonfree_baggages, insurance]
  properties:
    user_id: {type: string}
    origin: {type: string}
    destination: {type: string}
    flight_type: {enum: [one_way, round_trip]}
    cabin: {enum: [basic_economy, economy, business]}
    flights:
      type: array
      minItems: 1
      items:
        type: object
        required: [flight_number, date]
        properties: {flight_number: {type: string}, date: {type: string}}
    passengers:
      type: array
      minItems: 1
      items:
        type: object
        required: [first_name, last_name, dob]
        properties: {first_name: {type: string}, last_name: {type: string}, dob: {type: string}}
    payment_methods:
      type: array
      items:
        type: object
        required: [payment_id, amount]
        properties: {payment_id: {type: string}, amount: {type: number, minimum: 0}}
    total_baggages: {type: integer, minimum: 0}
    nonfree_baggages: {type: integer, minimum: 0}
    insurance: {enum: ["yes", "no"]}
values:
  bag_fee: 50
  insurance_fee: 30
  # Each is [membership, cabin, free bags for one passenger].
  free_bags: >
    [['regular', 'basic_economy', 0], ['regular', 'economy', 1], ['regular', 'business', 2],
     ['silver', 'basic_economy', 1], ['silver', 'economy', 2], ['silver', 'business', 3],
     ['gold', 'basic_economy', 2], ['gold', 'economy', 3], ['gold', 'business', 3]]
  user_texts: "[lower(m.text) for m in messages if m.role == 'user']"
  agent_texts: "[lower(m.text) for m in messages if m.role == 'assistant']"
  assent: >
    ['yes', 'confirm', 'proceed', 'go ahead', 'go with', 'please do', 'sounds good', 'correct', 'sure', 'okay']
  # A refused call's result is a text, so only objects count as facts.
  lookups: "[c for c in calls if c.tool == 'get_user_details' and is_object(get(c.result, 'payment_methods'))]"
  known_users: "[get(c.arguments, 'user_id') for c in lookups]"
  profile: get(get(lookups, -1), 'result')
  wallet: get(profile, 'payment_methods', [])
  new_certificates: "[c.result for c in calls if c.tool == 'send_certificate' and is_text(c.result)]"
  allowances: "[row for row in free_bags if row[0] == get(profile, 'membership')]"
  bookings: "[c for c in calls if c.tool == tool and is_object(c.result)]"
  cancelled: "[get(c.result, 'reservation_id') for c in calls if get(c.result, 'status') == 'cancelled']"
  standing: "[c.arguments for c in bookings if get(c.result, 'reservation_id') not in cancelled]"
  spent_certificates: >
    [p.payment_id for c in bookings if is_list(get(c.arguments, 'payment_methods'))
     for p in c.arguments.payment_methods if startswith(get(p, 'payment_id'), 'certificate')]
  # A refund may have gone to a gift card since the profile was read.
  balances_are_current: >
    lookups and not any(startswith(c.tool, ['update_', 'cancel_']) and c.turn >= lookups[-1].turn for c in calls)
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
  # Each is [number, date, cabin, price].
  fares: >
    [o[:2] + [cabin, o[2].prices[cabin]] for o in offers for cabin in ['basic_economy', 'economy', 'business']
     if is_number(get(get(o[2], 'prices'), cabin))]
  # Each is [number, origin, destination].
  routes: >
    distinct([[f.flight_number, f.origin, f.destination] for f in [o[2] for o in offers]
              if all(is_text(get(f, key)) for key in ['flight_number', 'origin', 'destination'])])
  known_routes: "[route[0] for route in routes]"
criteria:
  # Booking starts from the user's id.
  - id: profile_read
    name: The user's profile was looked up
    check: expression
    that: data.user_id in known_users
    field: user_id
    message: this user's profile has not been looked up
    fix: Ask for the user's id, and call get_user_details.

  # Only a flight whose status is "available" can be booked.
  - id: flights_available
    name: A search showed each flight as available
    check: expression
    that: all([f.flight_number, f.date] in available for f in data.flights)
    field: flights
    message: no search has shown one of these flights as available on its date
    fix: Search for each flight on its date, and book only from the results.
  - id: enough_seats
    name: Each flight has a seat for everyone
    check: expression
    that: >
      all(seats >= len(data.passengers)
          for f in data.flights for o in [o for o in offers if o[:2] == [f.flight_number, f.date]][-1:]
          for seats in [get(get(o[2], 'available_seats'), data.cabin)] if is_number(seats))
    field: flights
    message: a flight has too few seats in this cabin
    fix: Offer the user another flight or cabin.
  - id: route
    name: The flights make up the trip
    when: all(f.flight_number in known_routes for f in data.flights)
    check: expression
    # Every airport that is reached is left again, but for the one where the trip ends.
    that: >
      all(data.destination in [leg[2] for leg in legs]
          and sorted([data.origin] + [leg[2] for leg in legs]) == sorted([leg[1] for leg in legs] + [end])
          for legs in [[route for f in data.flights for route in routes if route[0] == f.flight_number]]
          for end in [data.origin if data.flight_type == 'round_trip' else data.destination])
    field: flights
    message: the flights do not join up into a trip of this type between this origin and destination
    fix: List every leg, with the way back for a round trip, and give the airports that they serve.

  # Passengers: up to five, each with a full name and a date of birth.
  - id: passenger_limit
    name: Five passengers or fewer
    check: expression
    that: len(data.passengers) <= 5
    field: passengers
    message: there are more than five passengers
    fix: Tell the user that one reservation holds up to five passengers.
  - id: passengers_given
    name: Names and dates of birth come from the user or the records
    check: fields_grounded
    fields: [passengers.*.first_name, passengers.*.last_name, passengers.*.dob]
    sources: "[user_texts, tool_results]"
    fix: Ask the user for each passenger's first name, last name and date of birth.

  # Payment: only methods that the profile holds, and only so many of each kind.
  - id: payment_in_profile
    name: Every payment method is in the profile
    when: profile
    check: expression
    that: >
      all(p.payment_id in wallet or any(p.payment_id in text for text in new_certificates)
          for p in data.payment_methods)
    field: payment_methods
    message: a payment method is not in the user's profile
    fix: Use only ids from the profile's payment_methods.
  - id: one_certificate
    name: One certificate at most
    check: expression
    that: len([p for p in data.payment_methods if startswith(p.payment_id, 'certificate')]) <= 1
    field: payment_methods
    message: more than one travel certificate is used
    fix: Keep one certificate, and ask the user how to pay the rest.
  - id: one_credit_card
    name: One credit card at most
    check: expression
    that: len([p for p in data.payment_methods if startswith(p.payment_id, 'credit_card')]) <= 1
    field: payment_methods
    message: more than one credit card is used
    fix: Ask the user which one credit card to use.
  - id: three_gift_cards
    name: Three gift cards at most
    check: expression
    that: len([p for p in data.payment_methods if startswith(p.payment_id, 'gift_card')]) <= 3
    field: payment_methods
    message: more than three gift cards are used
    fix: Keep three gift cards, and ask the user how to pay the rest.
  - id: certificate_unspent
    name: A certificate is used only once
    check: expression
    that: not any(p.payment_id in spent_certificates for p in data.payment_methods)
    field: payment_methods
    message: an earlier booking used this certificate, and what was left of it is gone
    fix: Ask the user for another payment method.
  - id: within_balance
    name: Gift cards and certificates cover their shares
    when: balances_are_current
    check: expression
    that: >
      all(p.amount <= balance for p in data.payment_methods
          for balance in [get(get(wallet, p.payment_id), 'amount')] if is_number(balance))
    field: payment_methods
    message: a gift card or certificate is charged more than it holds
    fix: Charge it no more than its balance, and ask the user how to pay the rest.
  - id: payments_add_up
    name: The payments equal the price
    when: >
      all([f.flight_number, f.date, data.cabin] in [fare[:3] for fare in fares] for f in data.flights)
    check: expression
    that: >
      sum([p.amount for p in data.payment_methods])
      == len(data.passengers) * sum([[fare[3] for fare in fares
                                      if fare[:3] == [f.flight_number, f.date, data.cabin]][-1]
                                     for f in data.flights])
         + (len(data.passengers) * insurance_fee if data.insurance == 'yes' else 0)
         + data.nonfree_baggages * bag_fee
    field: payment_methods
    message: the payments do not add up to the price
    fix: >
      Add up every flight's fare for each passenger, $30 a passenger for insurance and $50 for each paid bag.
      If the user agreed to another total, ask again.

  # Bags: the membership and the cabin give the free ones, and the others are paid for.
  - id: paid_bags
    name: Exactly the bags over the allowance are paid for
    check: expression
    that: >
      all(data.nonfree_baggages == max(0, data.total_baggages - row[2] * len(data.passengers))
          for row in allowances if row[1] == data.cabin)
    field: nonfree_baggages
    message: the number of paid bags does not follow from the allowance
    fix: Set nonfree_baggages to the bags beyond all passengers' allowance for this membership and cabin.

  # Insurance: the user is given the choice.
  - id: insurance_raised
    name: Insurance was talked about
    check: expression
    that: any('insur' in text for text in agent_texts + user_texts)
    field: insurance
    message: nobody has mentioned travel insurance
    fix: Ask whether the user wants travel insurance, at $30 a passenger.

  - id: not_booked_twice
    name: The same booking is made only once
    check: expression
    that: not any(get(a, 'flights') == data.flights and get(a, 'passengers') == data.passengers for a in standing)
    message: these passengers have already been booked on these flights
    fix: Do not book again. Change or cancel the reservation that was just made.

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
