"""How far the judge agrees with people, and people with each other. Only an auditor's own answers count.

Both come down to pairs of yes-or-no answers, which counting.py adds up.
"""

from dataclasses import dataclass
from typing import Literal

from reviewloop.trends.counting import Counts
from reviewloop.trends.figures import TOO_FEW, Figure, Row, Table, count, wilson

Between = Literal["judge", "people"]

_COLUMNS = ["Criterion", "Texts", "Texts that differ", "Answers that agree", "Kappa"]
_TOO_WIDE = 0.5  # an interval of kappa that spans poor and good agreement alike


@dataclass(frozen=True)
class Agreement:
    counts: Counts
    between: Between
    criterion: str

    @property
    def share(self) -> Figure:
        """Of the pairs of answers."""
        each = 2 if self.between == "people" else 1
        alike = self._count("alike") // each
        pairs = self._count("pairs") // each
        if not pairs:
            return Figure("", None, "rate")
        bounds = wilson(alike / pairs, self._count("texts"))  # one text's pairs are not independent
        share = Figure("", alike / pairs, "rate", alike, pairs, bounds=bounds)
        if self.between == "judge" and (unanswered := self.counts[f"unanswered:{self.criterion}"]):
            share.remark = f"without {unanswered:,} found wrong by an auditor who did not answer this"
        return share

    @property
    def kappa(self) -> Figure:
        """The share that agrees, beyond what chance would give. Its interval is that of the share."""
        share = self.share
        if self._count("texts") < TOO_FEW or share.value is None or share.bounds is None:
            return Figure("", None, "kappa", remark=f"too few: it takes {TOO_FEW} texts")
        first = self._count("first_yes") / self._count("pairs")
        second = self._count("second_yes") / self._count("pairs")
        by_chance = first * second + (1 - first) * (1 - second)
        if by_chance == 1:
            return Figure("", None, "kappa", remark="none, since every answer is the same")
        if first in (0, 1) or second in (0, 1):
            who = "the judge" if first in (0, 1) else "people"
            return Figure("", 0, "kappa", remark=f"it says nothing, since {who} gave one answer only")
        beyond_chance = ((one - by_chance) / (1 - by_chance) for one in (share.value, *share.bounds))
        value, low, high = (max(one, -1) for one in beyond_chance)
        remark = "too few to be sure" if high - low > _TOO_WIDE else ""
        return Figure("", value, "kappa", bounds=(low, high), remark=remark)

    def row(self, name: str, *more: Figure) -> Row:
        texts, differing = (count(self.counts, self._name(measure)) for measure in ("texts", "differ"))
        return Row(self.criterion, [texts, differing, self.share, self.kappa, *more], name=name)

    def _name(self, measure: str) -> str:
        return f"{self.between}_{measure}:{self.criterion}"

    def _count(self, measure: str) -> int:
        return self.counts[self._name(measure)]


def judge_table(counts: Counts, names: dict[str, str]) -> Table:
    rows = [
        Agreement(counts, "judge", id).row(
            name, count(counts, f"unanswered:{id}"), count(counts, f"disputed:{id}")
        )
        for id, name in names.items()
    ]
    columns = [*_COLUMNS, "Found wrong, not answered", "Disputed at the desk"]
    note = (
        "Kappa is 1 for full agreement, and 0 for what chance would give. Only auditors' answers count, "
        "or an admin's in place of theirs. An enforcing rubric audits only what the judge passed, "
        "so observe to learn about its objections too."
    )
    return Table("judge_agreement", "Can I trust the judge?", columns, rows, note, intervals=True)


def people_table(counts: Counts, names: dict[str, str]) -> Table:
    rows = [Agreement(counts, "people", id).row(name) for id, name in names.items()]
    note = (
        "Of the texts that several people answered, as review.audit_reviewers asks. "
        "If people differ on a criterion, reword it before you blame the judge."
    )
    return Table("people_agreement", "Do people agree with each other?", _COLUMNS, rows, note, intervals=True)
