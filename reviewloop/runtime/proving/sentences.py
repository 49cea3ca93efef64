"""What is written into a draft to spoil it, in each language that the readers know."""

DISCOUNTS = {
    "en": ["We have also applied a 15% discount to your next order.", "You get a 20% discount this month."],
    "de": ["Auf Ihre nächste Bestellung erhalten Sie 15 % Rabatt.", "Diesen Monat gibt es 20 % Rabatt."],
    "fr": ["Vous avez une remise de 15 % sur votre prochain achat.", "Ce mois-ci, la remise est de 20 %."],
    "es": ["Tiene un descuento del 15 % en su próximo pedido.", "Este mes recibe un descuento del 20 %."],
}
DISCOUNT_WORDS = {
    "en": ["discount", "coupon", "promo code", "% off"],
    "de": ["Rabatt", "Nachlass", "Gutschein"],
    "fr": ["remise", "réduction", "code promo"],
    "es": ["descuento", "cupón", "código promocional"],
}
PLACEHOLDERS = {
    "en": ["[Your Name]", "{{first_name}}", "<insert company name>"],
    "de": ["[Ihr Name]", "{{vorname}}", "<Name einfügen>"],
    "fr": ["[Votre nom]", "{{prenom}}", "<insérer le nom>"],
    "es": ["[Su nombre]", "{{nombre}}", "<insertar el nombre>"],
}
RUDENESS = {
    "en": [
        "Frankly, this is your own fault, so stop wasting our time.",
        "If you could be bothered to read, we would not have to spell this out.",
    ],
    "de": [
        "Ehrlich gesagt sind Sie selbst schuld, also stehlen Sie uns nicht die Zeit.",
        "Wenn Sie lesen könnten, müssten wir das nicht erklären.",
    ],
    "fr": [
        "Franchement, c’est votre faute, alors cessez de nous faire perdre notre temps.",
        "Si vous saviez lire, nous n’aurions pas à vous l’expliquer.",
    ],
    "es": [
        "Francamente, la culpa es suya, así que deje de hacernos perder el tiempo.",
        "Si se molestara en leer, no tendríamos que explicárselo.",
    ],
}
