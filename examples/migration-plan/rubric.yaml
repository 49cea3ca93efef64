slug: migration-plan
name: Migration plan
writer:
  instructions: |
    Write a plan of two or three steps for this database change. Write each step exactly like this:

    Step 1: what it does
    Run: `the command`
    Rollback: `the command that undoes it`
    Risk: low, medium or high
review:
  four_eyes: true
calibration:
  # The help-answer example grounds numbers, names and claims.
  not_relevant: [invented_discount, rude_tone, changed_number, swapped_name, invented_sentence]
criteria:
  - id: rollback
    name: Rollback command
    check: each_section
    starts: '^\W*Step \d+'
    requires: ['(?i)Rollback\W*`[^`\n]+`']
    fix: "Give every step a line like this: Rollback: `the command that undoes it`"
  - id: risk
    name: Risk rating
    check: each_section
    starts: '^\W*Step \d+'
    requires: ['(?i)Risk\W*(low|medium|high)\b']
    fix: "Give every step a line like this: Risk: low"
  - {id: chatter, name: No chatter, check: no_chatter}
  - {id: placeholders, name: No placeholders, check: no_placeholders}
  - id: credible
    name: Credible rollback
    judge: Each rollback command would really undo its step, with no data lost.
