"""What each kind of chatter looks like. English has most rules, and the other languages the commonest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Kind = Literal[
    "preamble",
    "closing_offer",
    "revision_note",
    "reasoning",
    "tool_call",
    "fence",
    "citation_marker",
    "self_reference",
    "subject",
]


@dataclass(frozen=True)
class Rule:
    kind: Kind
    called: str
    where: Literal["start", "end", "last paragraph", "anywhere", "markup"]  # all but the last are as seen
    patterns: tuple[str, ...]  # if one has a named group, only that is the chatter
    signs: str = ""  # parted by bars. Each match holds one, so most drafts are never searched

    def may_be_in(self, lowered: str) -> bool:
        return any(map(lowered.__contains__, self._signs))

    def matches(self, text: str, start: int, end: int) -> Iterable[re.Match[str]]:
        if (self.kind, self.where) == ("preamble", "start"):  # only one place need be tried
            return filter(None, [self._pattern.match(text, start, end)])
        return self._pattern.finditer(text, start, end)

    @cached_property
    def _signs(self) -> list[str]:
        return self.signs.split("|")

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(self.patterns), re.IGNORECASE | re.MULTILINE)


# "Here is the summary of your order:" is for the reader, so what is handed over must be a kind of text.
_TEXT = (
    r"(?:e-?mail|draft|message|reply|response|letter|text|version|rewrite|revision|reminder|confirmation"
    r"|announcement|post|translation|json|entwurf|nachricht|antwort|fassung|brouillon|réponse|courriel|correo"
    r"|borrador|mensaje|respuesta|versión|concept|bericht|antwoord|bozza|messaggio|risposta|rascunho|mensagem"
    r"|resposta)"
)
_REVISED = r"(?:revised|updated|corrected|rewritten|improved|edited|polished|shortened|concise)"
_HANDED_OVER = (
    rf"(?:{_TEXT}\b(?! (?:address|number|code|we|that we|from)\b)|{_REVISED} (?:summary|code|plan)"
    r"|(?:summary|answer) (?:of|to|based on) (?:the|this) (?:\w+ )?(?:text|article|passage|document|question)"
    r"|(?:summary|code|plan)(?=:))"
)
_HERE_IS = (
    r"(?:here(?:['’]s| is| are| you go)|below is|the following is|i(?:['’]ve| have) (?:written|drafted"
    r"|rewritten|revised)|hier (?:ist|is)|voici|aquí (?:está|tienes?)|ecco|aqui está|segue)"
)
_ASSENT = r"(?:sure|certainly|of course|absolutely|okay|gerne|natürlich|bien sûr|claro|certo|natuurlijk)"
_CHANGES = r"(?:changes?|adjustments?|edits|revisions?|modifications?|tweaks?)"
_CHANGE = r"(?:adjust|change|modify|revise|tweak|edit|shorten|expand|rewrite|rephrase|customi[sz]e)"
_ITS_WORDS = r"(?:the|this|its) (?:tone|wording|draft|e-?mail(?! address)|message|text|reply|letter|template)"
_REST = r"[^\n]*"
_LEAD_IN = rf"{_ASSENT}\W[^\n:]{{0,80}}?"
# "Sure!" may yet go on as "Here is the email:". No other rule reads past a sentence's end.
LEADS_TO_A_PREAMBLE = re.compile(rf"\A\W*+{_LEAD_IN}\Z", re.IGNORECASE)

# A reply may well say "I've updated your address". A note says only what was done to the text.
_WITHIN = r"(?:[^\n.!?]|[.!?]\S){0,200}?"  # one sentence
_EDITED = (
    rf"(?:{_REVISED}|fixed|removed|deleted|dropped|added|included|changed|replaced|adjusted|amended|reworded"
    r"|rephrased|rewrote|softened|trimmed|clarified|addressed|incorporated|made|taken out|took out)"
)
_I_HAVE = r"i(?:['’]ve| have)? (?:(?:also|now|just) )?"
_THE_READERS = (
    r"\b(?:your(?! (?:feedback|review|comments|notes|findings|request|instructions))|for you|attached|our"
    r"|(?:on|in|to|from|for|of) (?:the|this|that) (?:order|account|booking|reservation|invoice|system|file"
    r"|contract|document|proposal|listing|page|ticket)|ihre?[mnrs]?|votre|vos|uw|su|sua|suo|seu)\b"
)
_ABOUT_THE_TEXT = rf"(?:^|(?<=[.!?] ))(?!{_WITHIN}{_THE_READERS})"
_OF_NOTHING_ELSE = r"s?\b(?! (?:of|on|for) the\b)"  # unlike "the date of the flight"
_REWORDED = (
    rf"(?:{_EDITED} (?:\w+ ){{0,3}}(?:wording|phrasing|tone|greeting|sign-off|sentence|paragraph|subject line"
    r"|placeholder|citation|word (?:count|limit)|(?:unsupported|invented|unverified) \w+"
    rf"|{_TEXT} above){_OF_NOTHING_ELSE}"
    r"|(?:removed|deleted|dropped) (?:\w+ ){0,2}(?:mention|reference)s? (?:of|to)\b"
    rf"|{_REVISED} the (?:reply|response|answer|text)\b)"
)
_FOR_THE_REVIEW = (
    r"\b(?:(?:based on|per|in response to|in line with|to address|to reflect|addressed|incorporated"
    r"|(?:noted|raised|flagged|identified) (?:in|by)) (?:all )?(?:the|your) "
    r"(?:feedback|review(?:er)?|findings)|following (?:the|your) feedback|the rubric|match the sources?"
    r"|the (?:review(?:er)?|feedback) (?:asked|noted|flagged|pointed out|requested|suggested))\b"
)
_MENDED = (
    r"(?:(?:corrected|fixed) the (?:\w+ )?(?:total|amount|figure|date)|(?:updated|changed) the total"
    rf"|(?:corrected|removed|deleted|replaced) the (?:\w+ )?(?:link|url)){_OF_NOTHING_ELSE}"
)
_AS_ASKED = (
    r"\b(?:as (?:you )?(?:requested|asked|instructed|suggested|noted|flagged)|wie gewünscht|comme demandé"
    r"|como (?:se )?(?:solicit|pid|ped)\w+|zoals gevraagd|come richiesto|conforme solicitado)"
)
_SIGN_OFF = (
    r"^(?:(?:(?:best|kind|warm) )?regards|(?:yours )?sincerely|best(?: wishes)?|cheers|thanks|thank you),"
    r"\s*\n(?:[^\n]{1,60}\n){1,5}\s*\n[-*_\s]{0,20}"
)

RULES = (
    Rule(
        "preamble",
        "a preamble",
        "start",
        (
            rf"\A\W*+(?:{_LEAD_IN})?{_HERE_IS}\b[^\n:.!?]{{0,50}}?\b{_HANDED_OVER}"
            r"[^\n:]{0,120}?(?::|[.!]\s*$)",
            rf"\A\W*+(?:{_REVISED}|final|draft) {_TEXT}\W*$",
            r"\A[^\n]{0,20}以下[是为為がはの][^\n]{0,30}(?:邮件|郵件|回复|草稿|メール|文面|下書き|返信).{0,20}$",
        ),
    ),
    Rule(
        "closing_offer",
        "an offer to whoever asked for the text",
        "end",
        (
            r"\b(?:let me know if|would) you(?:['’]d| would)? (?:like|want|need)(?: me to make)? "
            rf"(?:any |some )?(?:further |other |more )?{_CHANGES}(?: to {_ITS_WORDS}| made)?\s*[.!?]",
            r"\b(?:let me know|would you like|do you want|shall i|i can|feel free|happy to)[^\n.!?]{0,50}?\b"
            rf"(?:{_CHANGE} (?:{_ITS_WORDS}|(?:it|this|anything) (?:as (?:needed|you)|to (?:suit|fit|match)))"
            r"|make (?:it|this) (?:more|less) (?:formal|casual|concise|friendly)"
            rf"|an? (?:shorter|longer|more \w+) (?:version|tone|draft)){_REST}",
            rf"\b(?:replace|fill in) (?:the |any )?(?:placeholders?|brackets|bracketed){_REST}",
            rf"\bden (?:text|ton|entwurf) (?:noch )?(?:anpassen|ändern|kürzen){_REST}",
            rf"\b(?:ajuste|modifie|cambie|adapte|modifichi) (?:le|el|il|o) (?:to[nm]o?|te[sx]t[eo]){_REST}",
        ),
        "let me|would you|do you|shall i|i can|feel free|happy|placeh|bracket|anpassen|ändern"
        "|kürzen|ajuste|modifi|cambie|adapte",
    ),
    Rule(
        "revision_note",
        "a note on the revision",
        "anywhere",
        (
            r"^\W{0,6}+(?:(?:key )?changes(?: i)? made|summary of changes|revision notes?|word count)"
            rf"\W{{0,4}}:{_REST}",
            rf"\bi(?:['’]ve| have)? (?:{_REVISED}|fixed|addressed) (?:the|this|my) "
            rf"(?:\w+ )?(?:draft|findings){_REST}",
            r"^\W{0,6}+note\W{1,4}"
            rf"(?:i(?:['’]ve| have)? (?:{_REVISED}|fixed|removed|kept) the"
            rf"|th(?:is|e) {_REVISED} {_TEXT}){_REST}",
            rf"\bth(?:is|e) (?:revised|rewritten) {_TEXT} (?:now|addresses|fixes|includes|removes){_REST}",
            rf"\b(?:in my (?:previous|earlier|last) draft|the reviewer['’]s (?:feedback|findings)){_REST}",
        ),
        "revi|draft|changes|finding|word count|rewritten|note",
    ),
    Rule(
        "revision_note",
        "a note on the revision",
        "last paragraph",
        (
            rf"{_ABOUT_THE_TEXT}(?={_WITHIN}\b{_I_HAVE}{_EDITED}\b)"
            rf"(?={_WITHIN}(?:\b{_REWORDED}|{_FOR_THE_REVIEW})){_REST}",
            rf"{_ABOUT_THE_TEXT}(?={_WITHIN}\b{_I_HAVE}{_EDITED}\b)(?={_WITHIN}\b{_MENDED})"
            rf"(?=[(\[]|{_WITHIN}(?:{_AS_ASKED}|(?:,| and) {_EDITED} the\b)){_REST}",
            rf"{_ABOUT_THE_TEXT}(?={_WITHIN}{_AS_ASKED}){_WITHIN}\b"
            r"(?:(?:j['’]ai corrigé le|he corregido el|ho corretto (?:il|l['’])|corrigi o) ?"
            r"(?:total|montant|import|valor|te[sx]t)"
            r"|(?:ich habe|habe ich|ik heb|heb ik) (?:\w+ ){1,3}"
            r"\w*(?:betrag|summe|text|bedrag|totaal|tekst)\b"
            rf"{_WITHIN}(?:korrigiert|gecorrigeerd)){_REST}",
        ),
        "i |i'|i’|corr|korr",
    ),
    Rule(
        "revision_note",
        "a note after the signature",
        "anywhere",
        (rf"{_SIGN_OFF}(?P<note>{_ABOUT_THE_TEXT}[(\[*_]?{_I_HAVE}{_EDITED}\b{_REST})",),
        "i |i'|i’",
    ),
    Rule(
        "reasoning",
        "the model's reasoning",
        "markup",
        (
            r"<(think|thinking|thought|reasoning|scratchpad|reflection)>(?:[\s\S]*?</\1>|[\s\S]*)",
            r"</(?:think|thinking|thought|reasoning)>|\[/?think\]|<\|[a-z_]{3,20}\|>",
        ),
        "<|think]",
    ),
    Rule(
        "tool_call",
        "a tool call",
        "markup",
        (
            r"</?(?:\w+:)?(?:tool_calls?|tool_use|tool_code|function_calls?|invoke|function=\w+)"
            r"\b[^<>\n]{0,200}>",
            r'\{\s*"(?:name|tool|function)":\s*"[\w.-]+",\s*"(?:arguments|parameters)":',
            r'"type":\s*"tool_use"|\bto=functions\.\w+|\[TOOL_CALLS\]',
        ),
        "<|{|[tool|=functions",
    ),
    Rule(
        "citation_marker",
        "a citation marker that a tool left",
        "markup",
        (
            r"【[^【】\n]{0,40}†[^【】\n]{0,80}】|\ue200[^\ue200\ue201]{0,200}\ue201",
            r"\b(?:cite)?turn\d+(?:search|file|news|view)\d+|</?cite index[^<>]{0,50}>",
            r"(?::?contentReference)?\[(?:oaicite:\d+|cite_start|cite: ?\d[\d, ]*)\](?:\{index=\d+\})?",
        ),
        "†|\ue200|cite|turn0|turn1",
    ),
    Rule(
        "self_reference",
        "the model speaking of itself",
        "anywhere",
        (
            r"(?:(?:^|(?<=[.!?,] )|(?<=but ))as|\bi am|\bi['’]m) (?:just |only )?an? "
            r"(?:(?:ai |large )?language model|ai(?: model| assistant)?(?=[,.]| i\b| and\b| so\b))",
            r"\bmy (?:training data|knowledge cut-?off|last (?:knowledge|training) update)",
            r"\bals (?:ki|(?:ki-)?sprachmodell),? (?:kann|habe|bin)|\ben tant qu['’]ia\b|\bcomo u[nm]a ia\b",
            r"aiとして|作为一?个?(?:ai|人工智能)",
        ),
        "an ai|language model|training|knowledge cut|my last|als ki|sprachmodell|en tant|a ia|aiと|作为",
    ),
    Rule(
        "self_reference",
        "the model speaking of its prompt",
        "anywhere",
        (
            r"\b(?:based on|according to|in|from) the (?:(?:provided|given|retrieved) (?:context|passages?)"
            r"|context (?:provided|given))",
            r"\bthe (?:provided|given|retrieved) (?:context|documents?|text) do(?:es)?(?: not|n['’]t) ",
        ),
        "provided|the given|retrieved|context",
    ),
    Rule(
        "preamble",
        "a part of the prompt's frame",
        "markup",
        (r"</?(?:answer|final_answer|response)>|\A\s*assistant:|(?<=</html>)\s*+(?!<!--|```\s*\Z)\S[\s\S]*",),
        "<|assistant:",
    ),
    Rule(
        "subject",
        "a subject line",
        "start",
        (
            rf"^[ *#_]*(?:subject(?: line)?|betreff|objet|asunto"
            rf"|onderwerp|oggetto|assunto|件名|主题)[ *_]*:{_REST}",
        ),
        "subject|betreff|objet|asunto|onderwerp|oggetto|assunto|件名|主题",
    ),
)
