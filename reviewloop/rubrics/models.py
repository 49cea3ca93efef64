from functools import lru_cache

from django.db import models
from django.db.models import Q
from django.utils import timezone

from reviewloop.core.models import User
from reviewloop.core.published import Published
from reviewloop.core.visibility import ALL, NONE, RUBRIC_SLUG, Guarded
from reviewloop.engine.reviews.results import PSEUDO_CRITERIA, SCHEMA
from reviewloop.engine.rubrics import rubric as engine
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.engine.yaml_files.documents import read_document

_parsed = lru_cache(maxsize=256)(parse_rubric)
# For chores that serve all rubrics, which one plug-in that a worker lacks must not stop.
_data = lru_cache(maxsize=256)(lambda source: read_document(source).data)
_gateway = lru_cache(maxsize=256)(lambda source: engine.gateway_as_written(_data(source)))


@lru_cache(maxsize=256)
def _judged_ids(source: str) -> frozenset[str]:
    return frozenset(str(one["id"]) for one in _data(source)["criteria"] if engine.asks_judge_as_written(one))


class Rubric(Published):
    """What outlives a version: the name that clients use, who reviews, and the brakes."""

    LOOSE_KEYS = {"slug": RUBRIC_SLUG}

    current = models.OneToOneField("RubricVersion", models.PROTECT, null=True, related_name="+")
    reviewers = models.ManyToManyField(User, blank=True, related_name="reviews")  # none means any operator
    paused = models.BooleanField(default=False)
    daily_limit_usd = models.DecimalField(max_digits=12, decimal_places=4, null=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def open_to(cls, user: User) -> Q:
        return user.in_teams() & (ALL if user.only_rubrics is None else Q(slug__in=user.only_rubrics))

    @classmethod
    def reviewed_by(cls, user: User) -> "models.QuerySet[Rubric]":
        """Those whose items this person may work on. Named reviewers keep other operators out."""
        allowed = ALL if user.is_admin else Q(reviewers=None) | Q(reviewers=user)
        return cls.visible_to(user).filter(allowed if user.decides else NONE)

    @staticmethod
    def lock(id: int) -> str:
        """Until the transaction ends. Returns its team, which cannot change meanwhile."""
        return Rubric.objects.select_for_update(no_key=True).values_list("team", flat=True).get(pk=id)

    @staticmethod
    def named_as(slug: str) -> list[str]:
        """The keys under which published gateways name it. Until it is published, it has no team."""
        others = Rubric.of_all_teams().select_related("current").filter(current__source__contains=slug)
        if team := Rubric.team_of(slug):
            others = others.filter(team=team)
        gateways = filter(None, (other.version.gateway for other in others))
        return [key for gateway in gateways for key in gateway.keys_naming(slug)]

    def sibling(self, slug: str, user: User) -> "Rubric":
        """One that its gateway settings name. It must be of the same team, and within the token's limits."""
        return Rubric.named(Rubric.of_team(slug, self.team_id).slug, user)

    @property
    def version(self) -> "RubricVersion":
        assert self.current, "a rubric is created with its first version"
        return self.current

    def has_criterion(self, id: str) -> bool:
        return id in self.version.criterion_labels or id in PSEUDO_CRITERIA

    def name_of(self, criterion: str) -> str:
        labels = PSEUDO_CRITERIA | self.version.criterion_labels
        return labels.get(criterion) or f"{engine.in_words(criterion)} (removed)"


class RubricVersion(Guarded):
    """Never changes once published. The text is kept as written, comments included."""

    PART_OF = "rubric"

    rubric = models.ForeignKey(Rubric, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.PROTECT, null=True)
    note = models.CharField(max_length=500, blank=True)
    waiver = models.CharField(max_length=500, blank=True, default="")  # why it went out against its tests
    published_at = models.DateTimeField(default=timezone.now)
    source = models.TextField()

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["rubric", "number"], name="one_version_per_number")]

    @property
    def rules(self) -> engine.Rubric:
        return _parsed(self.source)

    @property
    def criterion_ids(self) -> list[str]:
        return list(self.criterion_labels)

    @property
    def criterion_labels(self) -> dict[str, str]:
        written = _data(self.source)
        labels = {str(one["id"]): engine.label_as_written(one) for one in written["criteria"]}
        return labels if written.get("schema") is None else labels | {SCHEMA: PSEUDO_CRITERIA[SCHEMA]}

    @property
    def gateway(self) -> engine.Gateway | None:
        return _gateway(self.source)

    @property
    def observes(self) -> bool:
        return self.gateway is not None and self.gateway.mode == "observe"

    @property
    def judged_ids(self) -> frozenset[str]:
        return _judged_ids(self.source)

    @property
    def named_rubrics(self) -> set[str]:
        """The slugs of those that review its gateway's tool calls and its users' texts."""
        return set(self.gateway.named_rubrics.values()) if self.gateway else set()

    @property
    def is_html(self) -> bool:
        return bool(_data(self.source).get("format") == "html")

    @property
    def mails(self) -> bool:
        return bool(_data(self.source).get("deliver"))
