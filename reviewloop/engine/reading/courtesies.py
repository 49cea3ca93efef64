"""English sentences that claim nothing: greetings, thanks, questions, offers, lead-ins and headings."""

import re

_OPENING = re.compile(
    r"""(?:(?:yes|no|sure|of\ course|and|also|finally)[,.!]?\ )?(?:
        hi|hello|hey|dear|good\ (?:morning|afternoon|evening)|greetings|welcome
      | (?:many\ )?thanks|thank\ you|(?:i|we)\ (?:appreciate|apologi[sz]e|understand|hope|look\ forward|wish)
      | (?:(?:i['’]m|i\ am|we['’]re|we\ are)\ (?:\w+\ )?)?(?:sorry|glad|(?:happy|here)\ to\ (?:help|assist))
      | (?:i|we)(?:['’]d|\ would|['’]ll|\ will)\ be\ (?:happy|glad)\ to\ (?:help|assist|answer)
      | (?:please\ |just\ )?(?:let\ (?:me|us)\ know|feel\ free|(?:do\ not|don['’]t)\ hesitate)
      | (?:if|should)\ you\ (?:have|need)\ (?:any\w*|further|more|help|questions)
      | (?:if|should)\ there(?:['’]s|\ is|\ be)\ anything
      | (?:(?:best|kind|warm)\ )?(?:regards|wishes)|sincerely|cheers|have\ an?\ \w+\ (?:day|week|weekend)
      | you(?:['’]re|\ are)\ welcome|(?:i\ )?hope\ (?:this|that)\ helps|good\ luck|that['’]s\ it
      | (?:i|we)\ can\ (?:\w+ly\ )?help|(?:great|good)\ question|if\ you(?:['’]d|\ would)\ like
      | if\ you\ (?:can|could)\ (?:share|provide|tell)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# What a courtesy may go on to assert: "Thanks for waiting, your refund has been approved."
_GOES_ON = re.compile(
    r"(?i)\d|[,;:–—] ?(?:(?:and|but) )?(?:which|your?|the|it|this|we|i)\b"
    r"(?! (?:hope|know|can help|would be|will be happy|have any)|['’]d be)"
    r"|\b(?:because|to (?:say|tell you|inform you))\b"
)
_ANNOUNCES = re.compile(
    r"(?i)(?:\w+[,!] )?(?:here['’]s|(?:here|below) (?:is|are)) "
    r"(?:[\w-]+ ){0,4}(?:summary|overview|answer|breakdown|points|steps)\b[^:,;]*:?"
)


def is_courtesy(sentence: str) -> bool:
    if sentence.rstrip("\"'”’)*").endswith(("?", "？")) or _ANNOUNCES.fullmatch(sentence):
        return True
    if _OPENING.match(sentence):
        return not _GOES_ON.search(sentence)
    is_fragment = len(sentence.split()) <= 4 and (not sentence.endswith((".", "!")) or " " not in sentence)
    is_heading = sentence.endswith(":") or (is_fragment and (sentence.istitle() or sentence.endswith(",")))
    return is_heading and sentence.isascii() and not any(map(str.isdigit, sentence))
