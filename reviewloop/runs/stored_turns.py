"""The turns that runs and providers' ids lead to: which are still needed, and giving them to another team."""

from collections.abc import Collection, Iterable, Iterator

from django.db.models import CharField, Exists, OuterRef, Q, Value
from django.db.models.functions import Cast, Concat

from reviewloop.conversations.models import ProviderId, Turn
from reviewloop.conversations.turns import Copier
from reviewloop.core import sql
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import RunTexts

_AT_ONCE = 400


def unneeded_turns(ends: Iterable[str | None]) -> Iterator[list[str]]:
    """From these ends back, until something else needs a turn, such as a conversation that began alike.

    The caller holds their teams' locks, and deletes each list before it takes the next.
    """
    digests = set(filter(None, ends))
    while digests:
        last = Turn.objects.filter(pk__in=digests, following=None).exclude(_in_use_by(RunTexts))
        previous_of = dict(last.exclude(_in_use_by(ProviderId)).values_list("pk", "previous"))
        yield list(previous_of)
        digests = set(filter(None, previous_of.values()))


def give_turns(rubrics: Collection[Rubric], team: str) -> None:
    """Under both teams' locks. The old team keeps only the turns that its other rubrics need too."""
    copier = Copier(team)
    texts = RunTexts.objects.filter(run__rubric__in=rubrics, turn__isnull=False)
    ids = ProviderId.objects.filter(rubric__in=rubrics)
    ends = set()
    for pk, turn, opening, amended in texts.order_by("-pk").values_list("pk", "turn", "opening", "amended"):
        copies = {"turn": copier.copy_of(turn), "opening": copier.copy_of(opening)}
        sql.update(RunTexts, copies | {"amended": copier.amended(amended)}, run_id=pk)
        ends |= {turn, opening}
    # A local server may have given both teams the same id. The new team's own stands.
    taken = ProviderId.objects.filter(team=team, digest=OuterRef("digest")).exclude(pk=OuterRef("pk"))
    ids.filter(Exists(taken)).update(digest=Concat(Value("replaced "), Cast("pk", CharField())))
    for pk, turn, opening in ids.order_by("-pk").values_list("pk", "turn", "opening"):
        copies = {"turn": copier.copy_of(turn), "opening": copier.copy_of(opening)}
        sql.update(ProviderId, copies | {"team": team}, id=pk)
        ends |= {turn, opening}
    listed = list(ends)
    for start in range(0, len(listed), _AT_ONCE):
        for digests in unneeded_turns(listed[start : start + _AT_ONCE]):
            Turn.objects.filter(pk__in=digests).delete()


def _in_use_by(model: type[RunTexts | ProviderId]) -> Q:
    uses = (Exists(model.objects.filter(**{column: OuterRef("pk")})) for column in ("turn", "opening"))
    return Q(*uses, _connector=Q.OR)
