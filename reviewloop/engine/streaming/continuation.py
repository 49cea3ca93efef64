"""Joins what a model goes on with to the text that its reader already has."""

from reviewloop.engine.reading.prose import sentences
from reviewloop.engine.streaming.boundaries import sentence_ends


class Continuation:
    def __init__(self, sent: str, draft: str = "") -> None:
        """`draft` is the text that `sent` was the start of. It tells which space comes next."""
        rest = draft[len(sent) :]
        self._sent = sent
        self._gap = rest.removesuffix(rest.lstrip()) if rest.strip() else " "
        self._said = {_bare(sent[start:end]) for start, end in sentences(sent)}
        self._repeated = 0  # how much of the model's text only says that again
        self._has_gone_on = False

    def joined(self, text: str, *, is_whole: bool = False) -> str:
        """`text` is all that the model has written so far. Models often start again from the top."""
        if not self._sent:
            return text
        if not self._has_gone_on:
            self._skip_repeats(text, is_whole)
        rest = text[self._repeated :]
        if not (self._has_gone_on and rest.strip()):
            return self._sent
        own_gap = rest.removesuffix(rest.lstrip())
        return self._sent + (own_gap if "\n" in own_gap else self._gap) + rest.lstrip()

    def _skip_repeats(self, text: str, is_whole: bool) -> None:
        offset = self._repeated
        rest = text[offset:]
        ended = sentence_ends(rest, "")
        for start, end in sentences(rest):
            if not (is_whole or end in ended):  # it may go on
                return
            if _bare(rest[start:end]) not in self._said:
                self._has_gone_on = True
                return
            self._repeated = offset + end


def _bare(sentence: str) -> str:
    """A repeat may have other marks or letter case."""
    return "".join(filter(str.isalnum, sentence.casefold()))
