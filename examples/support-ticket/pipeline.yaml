slug: support-ticket
name: Support ticket
input: [message, documents, order, credit_limit]
timeout_s: 3600
steps:
  - id: kind
    route:
      rules:  # code goes first; the model sorts what no rule does
        complex: '"$" in message or order.status == "delivered late"'
      instructions: Sort this support ticket by the customer's message.
      choices:
        simple: A general question, which one policy answers
        complex: A complaint about their own order, or a demand for money
  - id: facts
    when: kind == "complex"
    parallel:
      - id: policy
        prompt: {instructions: "Name the one document that applies to the message, and say in one sentence what it allows."}
      - id: wish
        optional: true
        prompt: {instructions: Say in one sentence what the customer asks for.}
      - id: paid
        value: sum([item.paid for item in order.items])
  - id: brief
    when: kind == "complex"
    prompt: {instructions: "Merge the facts into a brief of two sentences, for whoever writes the reply."}
  - id: reply
    review:
      rubric: support-reply
      # The rubric grounds amounts in tool_results. The brief could not ground them: a model wrote it.
      with: {tool_results: "[order, facts]"}
output: reply
