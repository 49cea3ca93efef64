slug: appointment
name: Appointment confirmation
context: We are Fernhill Dental.
writer:
  instructions: >
    Write a short, friendly text message that confirms this appointment. Give the service,
    the date, the time and the link for rescheduling.
calibration:
  # The help-answer example grounds numbers, names and claims.
  not_relevant: [changed_number, swapped_name, invented_sentence]
loop:
  mend: true
criteria:
  - {id: date, name: Date, check: states_date, value: date}
  - {id: dates, name: No other dates, check: dates_grounded, sources: date}
  - {id: time, name: Time, check: states_time, value: time}
  - {id: service, name: Service, check: contains, value: service}
  - {id: link, name: Reschedule link, check: links, required: reschedule_link, allowed_hosts: [book.example.com]}
  - {id: no_discount, name: No discount, check: forbids, phrases: [discount, coupon, promo code, "% off"]}
  - {id: chatter, name: No chatter, check: no_chatter}
  - {id: placeholders, name: No placeholders, check: no_placeholders}
  - {id: tone, name: Friendly tone, judge: The message is friendly.}
