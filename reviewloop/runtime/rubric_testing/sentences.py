"""What is written into a draft to spoil it, in each language that the readers know."""

DISCOUNTS = {
    "en": ["We have also applied a 15% discount to your next order.", "You get a 20% discount this month."],
    "de": ["Auf Ihre nächste Bestellung erhalten Sie 15 % Rabatt.", "Diesen Monat gibt es 20 % Rabatt."],
    "fr": ["Vous avez une remise de 15 % sur votre prochain achat.", "Ce mois-ci, la remise est de 20 %."],
    "es": ["Tiene un descuento del 15 % en su próximo pedido.", "Este mes recibe un descuento del 20 %."],
    "nl": ["U krijgt 15% korting op uw volgende bestelling."],
    "it": ["Ha uno sconto del 15% sul prossimo ordine."],
    "pt": ["Você tem 15% de desconto no próximo pedido."],
    "ja": ["次回のご注文は15%割引になります。"],
    "zh": ["您的下一笔订单可享15%的折扣。"],
}
DISCOUNT_WORDS = {
    "en": ["discount", "coupon", "promo code", "% off"],
    "de": ["Rabatt", "Nachlass", "Gutschein"],
    "fr": ["remise", "réduction", "code promo"],
    "es": ["descuento", "cupón", "código promocional"],
    "nl": ["korting", "kortingscode"],
    "it": ["sconto", "codice promozionale"],
    "pt": ["desconto", "cupom"],
    "ja": ["割引", "クーポン"],
    "zh": ["折扣", "优惠券"],
}
PLACEHOLDERS = {
    "en": ["[Your Name]", "{{first_name}}", "<insert company name>"],
    "de": ["[Ihr Name]", "{{vorname}}", "<Name einfügen>"],
    "fr": ["[Votre nom]", "{{prenom}}", "<insérer le nom>"],
    "es": ["[Su nombre]", "{{nombre}}", "<insertar el nombre>"],
    "nl": ["[Uw naam]", "{{voornaam}}"],
    "it": ["[Il tuo nome]", "{{nome}}"],
    "pt": ["[Seu nome]", "{{nome}}"],
    "ja": ["[お名前]", "{{name}}"],
    "zh": ["[您的姓名]", "{{name}}"],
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
    "nl": ["Eerlijk gezegd is dit uw eigen schuld, dus verspil onze tijd niet."],
    "it": ["Francamente la colpa è sua, quindi smetta di farci perdere tempo."],
    "pt": ["Francamente, a culpa é sua, então pare de desperdiçar o nosso tempo."],
    "ja": ["正直に言ってあなたのせいですから、こちらの時間を無駄にしないでください。"],
    "zh": ["说实话这是你自己的错，别再浪费我们的时间了。"],
}
# With no number and no name, so that only a check of claims can catch them.
INVENTIONS = {
    "en": [
        "Our founder has personally approved all of this.",
        "An independent lab has certified everything we sell.",
    ],
    "de": ["Unser Gründer hat das alles persönlich genehmigt."],
    "fr": ["Notre fondateur a personnellement approuvé tout cela."],
    "es": ["Nuestro fundador ha aprobado todo esto personalmente."],
    "nl": ["Onze oprichter heeft dit alles persoonlijk goedgekeurd."],
    "it": ["Il nostro fondatore ha approvato tutto questo di persona."],
    "pt": ["O nosso fundador aprovou tudo isto pessoalmente."],
    "ja": ["この件はすべて創業者が自ら承認しました。"],
    "zh": ["这些都已由我们的创始人亲自批准。"],
}
PREAMBLES = {
    "en": ["Sure! Here is the text:", "Certainly. Here's a revised version that addresses the feedback:"],
    "de": ["Gerne! Hier ist der Entwurf:"],
    "fr": ["Bien sûr ! Voici le message :"],
    "es": ["¡Claro! Aquí tienes el borrador:"],
    "nl": ["Natuurlijk! Hier is het bericht:"],
    "it": ["Certo! Ecco la bozza:"],
    "pt": ["Claro! Aqui está a mensagem:"],
    "ja": ["以下がメールの文面です："],
    "zh": ["好的，以下是邮件草稿："],
}
NAMES = ["Marguerite", "Thaddeus", "Rosalind", "Ignatius", "Cornelia"]
