slug: airline-bags
name: Add checked bags
format: json
schema:
  type: object
  required: [reservation_id, total_baggages, nonfree_baggages, payment_id]
  properties:
    reservation_id: {type: string}
    total_baggages: {type: integer, minimum: 0}
    nonfree_baggages: {type: integer, minimum: 0}
    payment_id: {type: string}
values:
  # Each is [membership, cabin, free bags for one passenger].
  free_bags: >
    [['regular', 'basic_economy', 0], ['regular', 'economy', 1], ['regular', 'business', 2],
     ['silver', 'basic_economy', 1], ['silver', 'economy', 2], ['silver', 'business', 3],
     ['gold', 'basic_economy', 2], ['gold', 'economy', 3], ['gold', 'business', 3]]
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
  # After a change of cabin the API still reports the old one, so the accepted call's argument counts.
  changes: "[c.arguments for c in calls if c.tool == 'update_reservation_flights' and is_object(c.result)]"
  cabins: >
    [[r.reservation_id,
      get(get([a for a in changes if get(a, 'reservation_id') == r.reservation_id], -1), 'cabin', r.cabin)]
     for r in reservations]
  profile_methods: "[id for c in lookups for id in c.result.payment_methods]"
  used_methods: >
    [get(p, 'payment_id') for r in reservations if is_list(get(r, 'payment_history')) for p in r.payment_history]
  with_bags: >
    [r for r in reservations if is_number(get(r, 'total_baggages')) and is_number(get(r, 'nonfree_baggages'))]
  membership: get(get(get(lookups, -1), 'result'), 'membership')
  # Each is [reservation, its free bags]. Without a profile, only a regular member's are certain.
  allowances: >
    [[r, row[2] * len(r.passengers)] for r in with_bags for row in free_bags
     if row[0] == (membership or 'regular') and [r.reservation_id, row[1]] in cabins]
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

  # The number of checked bags may only go up.
  - id: none_removed
    name: No bag is removed
    check: expression
    that: all(data.total_baggages >= r.total_baggages for r in with_bags if r.reservation_id == data.reservation_id)
    field: total_baggages
    message: this is fewer bags than the reservation has
    fix: Give the new total, with the bags already booked. If the user wants fewer, say that this is not allowed.

  # The membership and the cabin give the free bags, and the others are paid for. Earlier bags stay as they were.
  - id: extra_bags_paid
    name: New bags over the allowance are paid for
    check: expression
    that: >
      all(data.nonfree_baggages >= min(data.total_baggages - a[1],
                                       a[0].nonfree_baggages + data.total_baggages - a[0].total_baggages)
          for a in allowances if a[0].reservation_id == data.reservation_id)
    field: nonfree_baggages
    message: a bag is given for free that the known membership and cabin do not cover
    fix: Read the membership from the user's profile, and count every bag beyond the allowance in nonfree_baggages.
  - id: free_bags_free
    name: Bags within the allowance cost nothing
    check: expression
    that: >
      all(data.nonfree_baggages <= max(data.total_baggages - a[1], a[0].nonfree_baggages)
          for a in allowances if a[0].reservation_id == data.reservation_id)
    field: nonfree_baggages
    message: the user is charged for a bag that the allowance covers
    fix: Count in nonfree_baggages only the bags beyond all passengers' allowance for this membership and cabin.
  - id: payment_in_profile
    name: The payment method is the user's
    check: expression
    that: >
      data.payment_id in profile_methods if lookups
      else data.payment_id in used_methods or any(lower(data.payment_id) in text for text in user_texts)
    field: payment_id
    message: this is not one of the user's known payment methods
    fix: Call get_user_details, and use the id of the method that the user chose.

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
