"""What the words around an amount, a date or a time say of it. Patterns are for folded text.

They cover English, German, French, Spanish, Italian, Dutch and Portuguese. A word that is missing from a
value's own role costs a model call. So when in doubt, a word goes to another role, or to what depends.
"""

import re
from dataclasses import dataclass


def _words(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})(?![a-z])", re.MULTILINE)


@dataclass(frozen=True)
class Wording:
    roles: tuple[re.Pattern[str], ...]  # the first is that of a value whose name says nothing
    bare: re.Pattern[str]  # such as "amount": alone it means the first role, and it contradicts none
    hedges: re.Pattern[str]  # in the mention's own clause: it is not the value itself
    depends: re.Pattern[str]  # anywhere: these words may hold only for the wrong value

    def roles_in(self, words: str) -> set[int]:
        return {number for number, role in enumerate(self.roles) if role.search(words)}


_NEGATIONS = r"not|n't|never|instead|was|were|had|nicht|statt|war|pas|etait|era|non|niet|nao"
_ROUGHLY = r"about|around|approx\w*|roughly|nearly|almost|etwa|ca|circa|environ|aprox\w*|ongeveer|cerca"
_EARLIER = (
    r"previous\w*|prior|last|old|original\w*|former\w*|next|other|another|letzte\w*|bisherig\w*|nachste\w*|"
    r"vorherig\w*|precedent\w*|dernier\w*|prochain\w*|anterior\w*|proxim\w*|prossim\w*|vorige|volgende"
)
_HOW_MANY = (
    r"\d+|a|one|two|three|four|five|six|seven|ten|fourteen|thirty|few|this|next|same|of the|eine[rm]?|"
    r"zwei|drei|nachste\w*|diese\w*|une?|deux|cette|dos|esta|due|een|twee|uma?"
)
_UNITS_OF_DAYS = (
    r"days?|nights?|weeks?|months?|tag(?:e|en)?|nacht(?:e|en)?|wochen?|monat(?:e|en)?|jours?|nuits?|"
    r"semaines?|mois|dias?|noches?|noites?|semanas?|mes(?:es|i|e)?|giorn[oi]|notti|settiman[ae]|dag(?:en)?|"
    r"weken|maand(?:en)?"
)

# Anywhere in a draft, these give a reason or point back, so what they say may rest on any value.
REASONING = _words(
    r"because|therefore|hence|thus|as a result|(?:that|which|this) (?:means|is why|makes you)|thanks to",
    r"so (?:there|you(?! can| may| know)|we(?! can| may| know| have)|no|nothing|it|the|your|that's)",
    r"(?:as|since) (?:the|this|that|it|we|you)\b(?! request| ask| know)",
    r"(?:that|same) (?:day|date|time|amount|evening|night|morning)",
    r"(?:day|night|evening) (?:before|after)|by then|mistake\w*",
    r"weil|deshalb|daher|somit|parce|donc|puisque|porque|por lo|perche|quindi|omdat|dus|portanto",
)
# In a heading, these say that the figures below are of something else.
OF_ANOTHER = _words(_EARLIER, r"earlier|example|sample")
# In the value's own sentence, these say that it is not simply so.
DOUBTS = _words(
    r"\w+n't(?! wait| forget| hesitate)|not(?! forget| hesitate)|never|nicht|niet|pas|no(?!\.| later)",
    r"nothing|unable|sorry|unfortunately|although|though|however|unless",
    r"leider|kein\w*|helaas|geen|malheureusement|lamentablemente|purtroppo|infelizmente|nao",
)
# What may follow a value in its sentence, after a comma, beside the words of a role and of the input.
ASIDE = re.compile(
    r"\W*(?:and|please|thanks?|see|und|bitte|et|merci|y|por favor|e|en)\b|"
    r"(?:\W|\b(?:which|that|is|it|incl\w*|inkl\w*|with|for|of|at|in|on|by|to|via|the|an?|our|your|all|and|as|"
    r"per|agreed|requested|full|card|bank|online|here|link|below|using|room|dr|upon|receipt)\b)*$"
)

# The only other words that may stand beside a value that is mended. None of them changes a figure.
LINKING = re.compile(
    r"is|are|will|be|been|it|that|which|of|to|at|on|by|before|for|in|with|via|and|the|an?|our|your|you|us|we|now|please|here"
    r"|using|as|agreed|requested|full|card|bank|online|link|below|room|dr|upon|receipt|order|account"
    r"|each|hi|hello|dear|thanks?|re|need|look|forward|cost"
    r"|hallo|ihr|sie|ist|sind|betragt|belauft|sich|von|am|um|bis|zum|den|der|die|das|an|auf|fur|und|uns|bitte|statt"
    r"|votre|su|pedido|est|de|du|le|la|au?|avant|pour|et|ici|es|el|del|las?|antes|para|y|e|di|il|entro|alle|per"
    r"|bedraagt|van|op|om|voor|en|uiterlijk|te|ate|em|o|no|dia"
)

# "Total, including tax: $120" is the total all the same, as "on or before" is the due date.
INCLUSIVE = _words(
    r"(?:incl\w*|inkl\w*|with|after|mit|con|com)\.? (?:all |sales )?(?:[\d.,]+ ?% )?"
    r"(?:tax(?:es)?|vat|mwst|ust|tva|iva|btw|shipping|versand\w*|delivery)(?: (?:and|und|&) \w+)?",
    r"(?:tax|vat|iva|btw|tva) inclu\w*|on or before|not? later than",
)

# In "3 at $40 each come to $120", "each" is about the first amount, and "come to" about the second.
A_PIECE = re.compile(r"(?: (?:each|apiece|per \w+|pro stuck|chacune?|cada un[oa]|ciascun[oa]|per stuk)\b)?")
LEADS_TO_A_SUM = _words(r"(?:comes? to|came to|total(?:s|l?ing| of| is)?)$")

_DISCOUNT = _words(
    r"discount\w*|sav(?:e|ed|ings?)|off|coupon|voucher|credit(?! card)|gift|rabatt|skonto|gutschein",
    r"guthaben|\w*spar\w*|remise|reduction|descuento|sconto|korting|desconto",
)
_FEE = _words(
    r"fees?|(?<!total )charges?|surcharge|penalty|interest|late|extra|additional|tip|gratuity",
    r"donat\w*|\w*gebuhr\w*|zuschlag|frais|penalites?|recargo|gastos|spese|\w*kosten|taxa",
)
ADJUSTS = re.compile(f"{_DISCOUNT.pattern}|{_FEE.pattern}")

AMOUNTS = Wording(
    roles=(
        _words(
            r"total\w*|totaa?l\w*|balance|due|owe[sd]?|owing|pay|payable|payment|settle|remit",
            r"transfer|comes? to|came to|invoice|bill(?:ed)?|charged",
            r"gesamt\w*|(?:rechnungs|end|zahl)(?:summe|betrag)|insgesamt|(?:be)?zahlen|uberweisen|fallig",
            r"rechnung|regler|payer|facture|pagar\w*|pague|fa[ct]+ura|betalen|factuur\w*",
        ),
        _words(r"refund\w*|reimburs\w*|back|\w*erstatt\w*|rembours\w*|reembols\w*|rimbors\w*|terug\w*"),
        _words(r"deposit|advance|upfront|down|anzahlung|kaution|acompte|anticipo|acconto|aanbetaling|sinal"),
        _words(
            r"shipping|delivery|postage|freight|handling|versand\w*|liefer\w*|porto|livraison|port|envio",
            r"spedizione|verzend\w*|frete|portes",
        ),
        _words(r"tax(?:es)?|vat|gst|duty|mwst|ust|\w*steuer|tva|iva|impuestos?|impostos?|btw|net\w*|ht"),
        _DISCOUNT,
        _FEE,
        _words(
            r"(?<!total )(?:price[sd]?|rate|costs?)|(?:einzel|stuck)?preis|prijs",
            r"(?:prix|precio|prezzo|preco)(?! total)",
        ),
        _words(r"sub-? ?tota\w*|(?:line|items?) total|zwischensumme|sous-total"),
        _words(r"paid|received|bezahlt|gezahlt|erhalten|recu|pagad[oa]|pagat[oa]|betaald|ontvangen"),
    ),
    bare=_words(r"amount|sum|summe|betrag|montant|somme|import[eo]|monto|bedrag|valor"),
    hedges=_words(
        _NEGATIONS,
        _ROUGHLY,
        _EARLIER,
        r"each|per|apiece|every|monthly|weekly|annual\w*|yearly|a (?:month|week|year)|first|second",
        r"partial|part",
        r"minimum|maximum|limit|up to|before(?! \w+ \d)|excl\w*|without|plus|minus|if|or|so far|to date",
        r"je|pro|monatlich\w*|zzgl|ohne|wenn|oder|chaque|par|hors|si|ou|cada|sin|sem|ogni|senza|zonder",
    ),
    depends=_words(
        r"(?:over|under|above|below|at least|at most|uber|unter|ab|dela de|boven|onder|oltre|acima de)"
        r" (?:the |our |your |a |an )?(?:[^\w\s]? ?\d+|free|limit|minimum|budget|[a-z]{3} ?\d+)",
        r"(?:more|less|higher|lower|cheaper|dearer) than(?! happy| glad)|same as|mehr als|weniger als",
        r"(?:plus|moins|mas|menos|mais|piu|meno) (?:de|que|di)|(?:meer|minder) dan",
        r"exceed\w*|qualif\w*|eligible|threshold|entitle\w*|earn\w*|unlock\w*|cover(?:s|ed)|remain\w*|leaves",
        r"half|halves|twice|double|split|instal+ments?|equal|round(?:ed)?|in words",
        r"\w+-figure|hundred|thousand|status|tier|reward\w*|loyalty|congratulations",
        r"(?:large|small|big) order|is now|rest|months",
        r"halfte|raten|ubersteig\w*|\w*hundert\w*|\w*tausend\w*|moitie|depass\w*|mensualites",
        r"mitad|cuotas|plazos|supera\w*|meta|helft|termijnen|metade|parcelas",
    ),
)

_EVENT = _words(
    r"appointment|confirm\w*|book(?:ed|ing)|(?<!re)scheduled|reserv\w*|(?:see|seeing|expect\w*) you|visit",
    r"your [^.,]{1,40} is (?:on|at|set for)(?! (?:its|the|our) )|have you down|reminder",
    r"all set|takes? place|meeting|session|termin|bestatig\w*|erwarten",
    r"rendez-vous|cita|appuntamento|conferm\w*|afspraak|bevestig\w*|consulta|marcad[oa]",
)
_WHEN = _words(r"date|time|when|datum|uhrzeit|heure|fecha|hora|data|ora|tijd")
_CHANGING = _words(
    r"cancel\w*|reschedul\w*|change\w*|mov(?:e|ed)|repl(?:y|ies)|respond|rsvp|confirm|you booked|follow-up",
    r"call|contact|absag\w*|stornier\w*|verschieb\w*|annul\w*|report\w*|cambi\w*|disdi\w*|verzet\w*",
)
_OPENING = _words(r"open\w*|close[sd]?|closing|hours|ge(?:offnet|schlossen)|ouvert\w*|ferme\w*|cerrad\w*")
_BEGINNING = _words(r"start\w*|begin\w*|from|since|ab|seit|depuis|desde|vanaf")
_ENDING = _words(r"end\w*|finish\w*|expir\w*|valid|renew\w*|gultig|valable|valid[oa]|geldig")
_ARRIVING = _words(r"arriv\w*|check-? ?in|come|anreise|ankunft|kommen|llega\w*|aankomst|chegada")
_LEAVING = _words(r"depart\w*|check-? ?out|leav\w*|abreise|salida|partenza|vertrek")
_SHARED = (_CHANGING, _OPENING, _BEGINNING, _ENDING, _ARRIVING, _LEAVING)

DATES = Wording(
    roles=(
        _EVENT,
        _words(
            r"due|pay|paid|payable|payment|settle\w*|remit|transfer|deadline|fallig\w*|(?:be)?zahl\w*",
            r"uberweis\w*|begleich\w*|echeance|[ar]egler|reglement|payer|paiement|venc\w*|pag(?:ar\w*|ue|o)",
            r"pagamento|scadenza|betal\w*|betaal\w*|verval\w*",
        ),
        _words(
            r"ship\w*|dispatch\w*|sent|versand\w*|versend\w*|expedi\w*|envi\w*|spedi\w*|verz[eo]nd\w*",
        ),
        _words(r"deliver\w*|\w*liefer\w*|livr\w*|entreg\w*|consegn\w*|\w*lever\w*"),
        _words(
            r"ordered|placed|purchased?|issued?|dated|received|made|(?:order|invoice) (?:date|of$|on$)|as of",
            r"vom|bestellt|(?:rechnungs|bestell)datum|(?:commande|facture) du$|(?:pedido|ordine) del?$",
        ),
        *_SHARED,
    ),
    bare=_WHEN,
    hedges=_words(_NEGATIONS, _ROUGHLY, _EARLIER, r"after|if|or|between|nach|wenn|oder|apres|si|ou|entre"),
    depends=_words(
        rf"(?:{_HOW_MANY})[ -](?:(?:business|working|calendar|more) )?(?:{_UNITS_OF_DAYS})",
        r"today|tonight|tomorrow|yesterday|weekend|weekday|fortnight|overdue|past due|net \d+|holiday",
        r"christmas|month's end|heute|(?<!guten )(?:uber)?morgen|wochenende|\w*monatsende|uberfallig",
        r"happy(?! to| with)|merry|tgif|spring|summer|autumn|winter|easter|new year|season\w*",
        r"quarter|birthday",
        r"aujourd'hui|demain|hoy|manana|oggi|domani|vandaag|hoje|amanha",
    ),
)

TIMES = Wording(
    roles=(_EVENT, *_SHARED),
    bare=_WHEN,
    hedges=_words(_NEGATIONS, _ROUGHLY, _EARLIER, r"by|before|after|until|if|or|between|bis|vor|nach|avant"),
    depends=_words(
        r"(?<!good )(?:morning|afternoon|evening)|noon|midday|tonight|lunch\w*|breakfast|first thing",
        r"sun(?:set|rise|down)|dawn|dusk|dark|after[- ]hours|locked|rush hour",
        r"(?:before|after) (?:work|school)",
        r"in (?:\d+|an?|one|two) (?:hours?|minutes?)|(?:your|our|local) time|all times|time ?zones?",
        r"(?<=[\dm.] )\(?(?:[ecmp][sd]t|pt|utc|gmt|ces?t|bst|mes?z)",
        r"(?:vor|nach)?mittags?|morgens|(?<!guten )abends?|matin\w*|midi|soir\w*|tarde|mattina|sera",
        r"pomeriggio|ochtends?|middags?|avonds?|manha",
    ),
)

ROLES = (*AMOUNTS.roles, AMOUNTS.bare, *DATES.roles, DATES.bare)
