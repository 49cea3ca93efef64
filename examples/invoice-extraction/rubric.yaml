slug: invoice-extraction
name: Invoice extraction
format: json
schema:
  type: object
  additionalProperties: false
  required: [supplier, number, date, currency, lines, subtotal, tax, total]
  properties:
    supplier: {type: string, description: The firm that sent the invoice}
    number: {type: string, title: Invoice number}
    date: {type: string, format: date, title: Invoice date}
    currency: {enum: [EUR, GBP, USD]}
    lines:
      type: array
      minItems: 1
      items:
        type: object
        additionalProperties: false
        required: [item, quantity, unit_price, amount]
        properties:
          item: {type: string}
          quantity: {type: number}
          unit_price: {type: number}
          amount: {type: number}
    subtotal: {type: number}
    tax: {type: number, description: "The amount, and not the rate"}
    total: {type: number}
writer:
  instructions: >
    Extract the attached invoice. Copy each value as the invoice has it, and calculate nothing.
    Write the date as YYYY-MM-DD, and numbers with a decimal point and no thousands mark.
calibration:
  # Those are errors of prose.
  not_relevant: [missing_date, missing_link, invented_discount, placeholder, rude_tone, invented_sentence]
criteria:
  - {id: grounded, name: In the document, check: fields_grounded, sources: files}
  # A value can be in the document and still in the wrong field, which the sums reveal.
  - id: lines
    name: Lines add up
    check: expression
    that: data.subtotal == sum([line.amount for line in data.lines])
    field: subtotal
    message: the lines do not add up to the subtotal
  - id: total
    name: Total adds up
    check: expression
    that: data.total == data.subtotal + data.tax
    field: total
    message: the subtotal and the tax do not add up to the total
