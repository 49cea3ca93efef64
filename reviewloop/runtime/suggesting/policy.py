"""A written policy: its sentences, and which of them a quote comes from."""

from collections.abc import Iterable

from reviewloop.engine.errors import BadInput
from reviewloop.engine.reading import prose
from reviewloop.engine.reading.words import keys_of
from reviewloop.engine.requests.item import require_text

MAX_CHARACTERS = 60_000
SENTENCES_AT_ONCE = 10  # whose rules fit into one reply
_SHORTEST_QUOTE = 4  # words, unless its sentence has fewer
_LONGEST_QUOTE = 3  # sentences


class Policy:
    def __init__(self, text: str) -> None:
        require_text("The policy", text, MAX_CHARACTERS)
        self.text = text
        each = (" ".join(text[start:end].split()) for start, end in prose.sentences(text))
        self.sentences = [one.lstrip("-*+•– ") for one in each if not one.startswith("#")]
        if not self.sentences:
            raise BadInput("The policy has no sentence.")
        self._words = [keys_of(one) for one in self.sentences]

    @property
    def sections(self) -> list[list[str]]:
        distinct = list(dict.fromkeys(self.sentences))
        return [distinct[at : at + SENTENCES_AT_ONCE] for at in range(0, len(distinct), SENTENCES_AT_ONCE)]

    def confirmed(self, quote: str) -> str | None:
        """The whole sentences that have these words, so that a quote cannot leave out a "not"."""
        words = keys_of(quote)
        if words in self._words:
            return self.sentences[self._words.index(words)]
        for length in range(1, _LONGEST_QUOTE + 1) if len(words) >= _SHORTEST_QUOTE else ():
            for first in range(len(self.sentences)):
                run = [word for sentence in self._words[first : first + length] for word in sentence]
                if f" {' '.join(words)} " in f" {' '.join(run)} ":
                    return "\n".join(self.sentences[first : first + length])
        return None

    def not_among(self, quotes: Iterable[str]) -> list[str]:
        """Its sentences, less those of these confirmed quotes."""
        covered = {sentence for quote in quotes for sentence in quote.split("\n")}
        return [sentence for sentence in dict.fromkeys(self.sentences) if sentence not in covered]
