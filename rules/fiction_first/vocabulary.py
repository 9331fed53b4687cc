"""The words that are understood in what players type, whatever the table's language."""

import re

from rules.fiction_first.text import bare_letters

TRANSLATED = {
    # German, Spanish, French, Brazilian Portuguese. A catalogue should use these same words.
    "Name": ("Name", "Nombre", "Nom", "Nome"),
    "Belongings": ("Besitz", "Pertenencias", "Possessions", "Pertences"),
    "Race": ("Volk", "Raza", "Peuple", "Raça"),
    "Childhood": ("Kindheit", "Infancia", "Enfance", "Infância"),
    "Adulthood": ("Erwachsenenleben", "Vida adulta", "Âge adulte", "Vida adulta"),
    "Life Changing Event": (
        "Prägendes Ereignis",
        "Suceso decisivo",
        "Événement marquant",
        "Evento marcante",
    ),
    "Important Relationship": (
        "Wichtige Beziehung",
        "Relación importante",
        "Relation importante",
        "Relação importante",
    ),
    "Noteworthy Item": ("Besonderer Gegenstand", "Objeto notable", "Objet notable", "Item notável"),
    "Personality": ("Persönlichkeit", "Personalidad", "Personnalité", "Personalidade"),
    "Weakness": ("Schwäche", "Debilidad", "Faiblesse", "Fraqueza"),
    "Other": ("Sonstiges", "Otros", "Divers", "Outros"),
}
_ALSO = {
    "Name": "Character name, Character's name, Char name, Full name, Character, Charaktername, "
    "Nombre del personaje, Nom du personnage, Nome do personagem",
    "Belongings": "Habe, Habseligkeiten, Besitztümer, Posesiones, Affaires, Biens, Posses",
    "Race": "Rasse",
    "Childhood": "Niñez",
    "Adulthood": "Erwachsenenalter, Erwachsenenzeit, Adultez, Edad adulta, Vie adulte, "
    "Idade adulta, Fase adulta",
    "Life Changing Event": "Lebensveränderndes Ereignis, Einschneidendes Ereignis, "
    "Einschneidendes Erlebnis, Wendepunkt, Evento decisivo, Acontecimiento decisivo, "
    "Evento que cambió su vida, Événement décisif, Acontecimento marcante",
    "Important Relationship": "Relacionamento importante",
    "Noteworthy Item": "Bemerkenswerter Gegenstand, Objeto destacado, Objeto especial, "
    "Objet remarquable, Objeto notável, Item especial",
    "Personality": "Persoenlichkeit",
    "Weakness": "Weaknesses, Schwaeche, Schwächen, Punto débil, Point faible, Ponto fraco",
    "Other": "Autres",
}
STANDARD = {
    bare_letters(word): label
    for label, words in TRANSLATED.items()
    for word in (label, *words, *_ALSO[label].split(", "))
}
"""The English label that each spelling stands for."""


def _words(listing: str) -> frozenset[str]:
    return frozenset(map(bare_letters, listing.split(", ")))


_FILLER = _words(
    "my, main, key, biggest, greatest, character, s, trait, traits, "
    "mein, meine, mi, mon, ma, meu, minha, principal, principale, de, rasgos, traços"
)
_ENDING = re.compile(r"(?<=\w{4})[einsy]+$")


def stem(label: str) -> str:
    """Reduce a label to what "Personality", "Personalities" and "My personality traits" share."""
    words = map(bare_letters, re.findall(r"[^\W_]+", label))
    return "".join(_ENDING.sub("", word) for word in words if word not in _FILLER)


STEMS = {
    stem(word): label
    for label, words in TRANSLATED.items()
    for word in (label, *words, *_ALSO[label].split(", "))
    if stem(word)
}
"""As `STANDARD`, by `stem`."""

BENEFIT = _words("benefit, Vorteil, Nutzen, beneficio, ventaja, bénéfice, avantage, vantagem")
"""Starts the second half of a fact."""

SECTIONS = _words(
    "equipment, inventory, gear, items, skills, spells, notes, backstory, background, appearance, "
    "class, level, age, gender, pronouns, alignment, occupation, Klasse, clase, classe, "
    "Ausrüstung, Inventar, Fertigkeiten, Notizen, equipo, inventario, habilidades, notas, "
    "équipement, inventaire, compétences, equipamento, perícias"
)
"""The labels of sheets from other games."""

HEADINGS = _words(
    "my, the, s, character, sheet, fiction, first, field, label, fact, facts, trait, attribute, "
    "aspect, category, value, text, description, detail, details, entry, answer, benefit, "
    "Feld, Merkmal, Wert, Beschreibung, campo, rasgo, valor, descripción, champ, valeur, descrição"
)
"""A title or a table's header that has only these words says nothing about the character."""

SHEET_TITLE = re.compile(
    r"(?:['’]s\s+)?(?:character\s+sheet|charakterbogen|(?:hoja|ficha)\s+del?\s+personaje"
    r"|(?:feuille|fiche)\s+de\s+personnage|ficha\s+d[eo]\s+personagem)",
    re.IGNORECASE,
)

NONE = _words(
    "none, no, nothing, nil, n/a, 0, none yet, no advantage, no advantages, I have none, "
    "kein, keine, keiner, keins, nichts, keine Vorteile, ninguno, ninguna, nada, sin ventajas, "
    "ninguna ventaja, aucun, aucune, rien, néant, aucun avantage, nenhum, nenhuma, sem vantagens, "
    "nenhuma vantagem"
)

ADVANTAGES = re.compile(
    r"^[#*_ ]*(?:advantages?|vorteile?|ventajas?|avantages?|vantage(?:m|ns))[*_ ]*(?::[*_ ]*|$)",
    re.IGNORECASE,
)

# "Da" and "car" are everyday words in Portuguese and English, so they need a comma or a subject.
BECAUSE = re.compile(
    r"\b(?:because|weil|denn|porque|pues|pois|(?:ya|j[aá]|puesto|dado|visto|parce) que|puisque)\b"
    r"|\b(?:parce |puis)qu['’]"
    r"|(?<=, )(?:da|car)\b"
    r"|\bda (?=(?:ich|er|sie|es|wir|der|die|das|(?:m|s)?eine?)\b)"
    r"|\bcar (?=(?:je|ils?|elles?|nous|mon|ma|mes|sa|ses|les?|la|une?)\b|[jlc]['’])",
    re.IGNORECASE,
)

LEADS_ON = re.compile(r"(?:since|(?:thanks|due|owing) to|['’]?cause|as (?:I|s?he|it|they|we|my))\b")
"""These give evidence too, but only at the start of a line: "here since birth" is all argument."""


def is_none(text: str) -> bool:
    """Tell whether text is someone's way of leaving a box empty."""
    return len(text) < 30 and bare_letters(text) in NONE
