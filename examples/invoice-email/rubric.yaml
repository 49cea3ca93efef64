slug: invoice-email
name: Invoice email
currency: USD
context: We are Wick and Willow, a small candle shop.
writer:
  instructions: >
    Write a short, warm invoice email for this order. Give the total, the due date
    and the payment link, and sign it "Wick and Willow".
loop:
  max_rounds: 3
  mend: true
review:
  hold_when: total > 1000
values:
  prices: "[amount(i.unit_price) for i in items]"
  lines: "[i.qty * amount(i.unit_price) for i in items]"
  total: sum(lines)
calibration:
  # The help-answer example grounds numbers, names and claims.
  not_relevant: [changed_number, swapped_name, invented_sentence]
criteria:
  - {id: total, name: Total, check: states_amount, value: total}
  - {id: amounts, name: Amounts, check: amounts_grounded, sources: "[prices, lines, total]"}
  - {id: due_date, name: Due date, check: states_date, value: due_date}
  - {id: dates, name: Dates, check: dates_grounded, sources: "[due_date, today()]"}
  - {id: pay_link, name: Payment link, check: links, required: payment_link, allowed_hosts: [pay.example.com]}
  - id: no_discount
    name: No discount
    check: forbids
    phrases: [discount, discounted, coupon, voucher, promo code, "% off"]
    on_fail: escalate
  - {id: chatter, name: No chatter, check: no_chatter}
  - {id: placeholders, name: No placeholders, check: no_placeholders}
  - {id: tone, name: Tone, judge: "The email is polite and warm, and does not blame the customer."}
