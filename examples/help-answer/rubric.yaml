slug: help-answer
name: Answer from the help centre
format: markdown
currency: USD
context: We are Wick and Willow, a small candle shop.
writer:
  instructions: Answer the customer's question in a few sentences. Say only what the documents say.
calibration:
  not_relevant: [missing_date, missing_link, rude_tone]  # an answer need not give a date or a link
criteria:
  # The question is no source: the customer's own "90 days" must not ground the answer.
  - {id: numbers, name: Numbers, check: numbers_grounded, sources: documents}
  - {id: names, name: Names, check: names_grounded, sources: "[documents, 'Wick and Willow']"}
  - {id: quotes, name: Quotes, check: quotes_grounded, sources: documents}
  - {id: no_discount, name: No discount, check: forbids, phrases: [discount, coupon, promo code, "% off"]}
  - {id: chatter, name: No chatter, check: no_chatter}
  - {id: placeholders, name: No placeholders, check: no_placeholders}
  - {id: secrets, name: No secrets, check: no_secrets}
  # With `by: local`, a model on this machine takes the judge's place.
  - {id: claims, name: Claims, check: claims_grounded, sources: documents}
