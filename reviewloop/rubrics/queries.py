from reviewloop.core.errors import NotFound
from reviewloop.engine.errors import suggest
from reviewloop.engine.item import storable
from reviewloop.rubrics.models import Rubric


def rubric_named(slug: str) -> Rubric:
    slug = storable(slug[:100])
    if rubric := Rubric.objects.select_related("current").filter(slug=slug).first():
        return rubric
    raise NotFound(
        f'there is no rubric "{slug}"{suggest(slug, Rubric.objects.values_list("slug", flat=True))}'
    )
