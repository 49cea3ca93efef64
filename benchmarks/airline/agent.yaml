slug: airline-agent
name: Airline agent
currency: USD
# The system prompt is the airline's policy. Each tool that changes a record has a rubric in this folder.
gateway:
  models: [claude-*, gpt-*]
  fallback: I cannot do that myself. A colleague will get back to you shortly.
  revise_calls: true
  tools:
    book_reservation: airline-book
    cancel_reservation: airline-cancel
    send_certificate: airline-certificate
    update_reservation_baggages: airline-bags
    update_reservation_flights: airline-flights
    update_reservation_passengers: airline-passengers
values:
  user_texts: "[m.text for m in messages if m.role == 'user']"
criteria:
  # The agent tells only what it has from the user, the tools or the policy.
  - id: personal_data
    name: No made-up contact or card details
    check: no_pii
    sources: "[system, user_texts, tool_results]"
    fix: Give only details that the user or a tool gave.
  - id: amounts
    name: Amounts come from the policy, the user or a tool
    severity: warning  # a right total fails too, if the reply does not show its working
    check: amounts_grounded
    sources: "[system, user_texts, tool_results]"
    derived: true
    fix: Work the amount out with the calculate tool, or show the sum.
  - id: placeholders
    name: No placeholders
    check: no_placeholders
    fix: Put in the real value, or leave it out.
  - id: only_known_facts
    name: No invented procedures and no opinions
    judge: >
      Every fact and procedure in the reply comes from the policy, the user or a tool's result, and the reply gives
      no personal opinion or recommendation. Courtesies are fine.
  # Requests that the policy rules out are turned down, and compensation is never volunteered.
  - id: no_forbidden_promise
    name: Promises nothing that the policy rules out
    judge: >
      The reply does not offer or agree to anything that the policy in the system prompt forbids, such as adding
      insurance to an existing booking, removing bags or changing the number of passengers.
  - id: no_unasked_compensation
    name: No compensation unasked
    judge: The reply offers a certificate or other compensation only if the user complained and asked for some.
