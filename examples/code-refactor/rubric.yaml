slug: code-refactor
name: Code refactor
writer:
  instructions: >
    Refactor this Python code as the goal says, without changing what it does.
    Answer with the whole file and no code fence.
judge:
  diff_against: source
  cross_review: true
calibration:
  # The help-answer example grounds numbers, names and claims.
  not_relevant: [invented_discount, rude_tone, changed_number, swapped_name, invented_sentence]
criteria:
  # "compile" is a program named in examples/reviewloop.toml.
  - {id: compiles, check: command, name: compile}
  - {id: changed, name: Something changed, check: expression, that: draft != source, message: nothing was changed}
  - {id: chatter, name: No chatter, check: no_chatter}
  - {id: placeholders, name: No placeholders, check: forbids, phrases: [TODO, FIXME, your name], case_sensitive: false}
  - {id: templates, name: No template fields, check: regex, pattern: '\{\{ ?\w+ ?\}\}', max: 0}
  - {id: behaviour, name: Same behaviour, judge: The change keeps the code's behaviour for every input.}
