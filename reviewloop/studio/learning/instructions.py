"""A criterion as a line for the writer, who is not shown the criteria. It has only the rubric's words."""

from reviewloop.engine.checks.amounts import AmountsGrounded, StatesAmount
from reviewloop.engine.checks.chatter import NoChatter
from reviewloop.engine.checks.dates import DatesGrounded, StatesDate, StatesTime
from reviewloop.engine.checks.links import Links
from reviewloop.engine.checks.placeholders import NoPlaceholders
from reviewloop.engine.checks.structure import Length
from reviewloop.engine.checks.words import Contains, Forbids
from reviewloop.engine.rubrics.rubric import Criterion


def instruction_for(criterion: Criterion) -> str:
    match check := criterion.check:
        case None:
            return f"Make sure of this: {' '.join(str(criterion.judge).split())}"
        case StatesAmount():
            return f"State the amount `{check.value.source}` as it is given, with its currency."
        case StatesDate():
            return f"State the date `{check.value.source}` as it is given, with its day, month and year."
        case StatesTime():
            return f"State the time `{check.value.source}` as it is given."
        case AmountsGrounded():
            return "Name no amount of money that is not given."
        case DatesGrounded():
            return "Name no date that is not given."
        case Links() if check.required:
            return (
                f"Copy the address in `{check.required.source}` into the text, in full. Give no other link."
            )
        case Contains() | Forbids():
            listed = (
                f"what `{check.value.source}` gives"
                if check.value
                else ", ".join(f'"{p}"' for p in check.phrases or ())
            )
            how = (
                "Never write"
                if isinstance(check, Forbids)
                else f"Include {check.match} of these, word for word"
            )
            return f"{how}: {listed}."
        case Length():
            ends = {"at least": check.min, "at most": check.max}
            limits = " and ".join(f"{end} {n}" for end, n in ends.items() if n is not None)
            return f"Write {limits} {check.unit}."
        case NoChatter():
            return "Begin with the text itself. Write no subject line, and no remark about the text."
        case NoPlaceholders():
            return "Use no square brackets. Leave out whatever you are not given."
    fault = " ".join((type(check).__doc__ or "").split()).partition(". ")[0].rstrip(".")
    return criterion.fix or f"Drafts often fail the check “{criterion.label}”. Avoid this: {fault}."
