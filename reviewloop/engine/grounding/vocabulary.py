"""The words that a claim has and its sources do not."""

from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reading.words import keys_of

_ROOT = 4  # letters, so that "fold" is in "folding"; shorter words say little
_JOINING_WORDS = """
    about above across after again against along also although among another any around because been before
    being below between both but can could despite does doing down during each either even ever every from
    further have having here however include including into itself just like many might more most much must
    neither only onto other others ours over same several shall should since some such than that their
    theirs them themselves then there these they this those though through throughout thus toward towards
    under until upon various very well were what when where whether which while whom whose will with within
    without would your yourself
"""
_JOINING = frozenset(_JOINING_WORDS.split())


class Vocabulary:
    def __init__(self, sources: Sources) -> None:
        self._roots = {key[:_ROOT] for one in sources.all for key in keys_of(f"{one.label} {one.text}")}

    def lacks(self, text: str) -> set[str]:
        words = (key for key in keys_of(text) if len(key) >= _ROOT and not key.isdigit())
        return {word[:_ROOT] for word in words if word not in _JOINING} - self._roots
