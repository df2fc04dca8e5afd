"""Common words of sign-up sheets. They only make a first guess: the organiser is asked about any others."""

import re

from maproom.core.engine.user_text import folded

_PHRASE_LIMIT = 200  # a heading or a side is known by how it starts
_ADDRESS = re.compile(r"[^\s@,;|]++@[\w-]++(\.[\w-]++)+")
_FIGURES = re.compile(r"(?![^\W\d_])[\W\d_]*+([TZ][\W\d]*+|[AP]M\b.*)*+", re.IGNORECASE)  # numbers, dates and times


def words(cell: str) -> tuple[str, ...]:
    """Returns a cell's words without case, accents or punctuation. "U.S." and "don't" are one word each."""
    joined = re.sub(r"['’]|(?<=\b\w)\.", "", folded(cell[:_PHRASE_LIMIT]))
    return tuple(re.findall(r"[^\W_]+", joined))


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Headings. Each word also stands for itself with a final "s" or "e".
NAME = _set("name fullname playername nom namen spielername naam spelersnaam nombre")
PLAYER = _set("""player participant entrant attendee competitor person commander joueur joueuse spieler spielerin
    teilnehmer speler deelnemer jugador jugadore jugadora participante""")
FIRST = _set("first given firstname givenname forename fname prenom vorname vor voornaam voor")
MIDDLE = _set("middle middlename tussenvoegsel")
LAST = _set("""last second family lastname familyname surname lname famille nachname familienname zuname achternaam
    familienaam apellido""")
SIDE = _set("side faction allegiance camp cote seite fraktion partei kant zijde kamp factie bando faccion lado")
NATION = _set("nation natie nacion")
LIST = _set("army force list armylist armee armeeliste leger legerlijst lijst ejercito lista")
ARMY = NATION | LIST | {"playing"}
CLUB = _set("""club clubname society association affiliation klub verein vereinsname vereniging clubnaam asociacion team
    teamname group equipe mannschaft gruppe ploeg groep equipo grupo""")
OTHER = _set("""email mail courriel correo address adresse adres emailadres mailadres phone telephone telefon telefoon
    telefono mobile timestamp horodateur zeitstempel tijdstempel username user login id number fee paid opponent
    emergency note comment country nationality language pays nationalite land nationalitat nationaliteit pais
    nacionalidad""")
AND = _set("and et und en y")
FILLER = _set("""complete enter full is of please preferred real s the what whats your complet de du est quel ton votre
    dein heisst ihr ist vollstandiger voller wie je jouw uw volledige wat completo cual del es su tu""")

# Rows that are not players
TITLE = _set("""name signup signups roster players participants entrants attendees entries registration registrations
    tournament joueurs inscriptions tournoi teilnehmer teilnehmerliste anmeldung anmeldungen turnier spelers deelnemers
    inschrijvingen toernooi jugadores participantes inscripciones torneo""")
TOTAL = _set("total totals subtotal count sum totaal summe gesamt")

# Answers
NO = _set("0 n no false non faux nein falsch nee onwaar falso")
YES_OR_NO = NO | _set("x y yes true oui vrai ja wahr waar si verdadero")
NOTHING = _set("na none no null nil noclub aucun keiner kein geen ninguno")
NO_PREFERENCE = _set("""either any anything both whatever whichever wherever random flexible undecided no-preference
    no-pref dont-mind do-not-mind dont-care do-not-care doesnt-matter not-fussed not-bothered not-sure unsure dont-know
    tbd tbc peu-importe indifferent les-deux pas-de-preference sans-preference egal beide keine-praferenz geen-voorkeur
    maakt-niet-uit eender cualquiera ambos indiferente da-igual sin-preferencia""")
COURTESY = _set("the side army force forces please prefer preferred preferably ideally i id if possible is fine ok or")


def is_address(cell: str) -> bool:
    return bool(_ADDRESS.fullmatch(cell))


def is_text(cell: str) -> bool:
    """Whether the cell could be the name of a player or a club."""
    return not (_FIGURES.fullmatch(cell) or is_address(cell) or cell.casefold() in YES_OR_NO)


def is_nothing(cell: str) -> bool:
    """Whether the cell is a way of leaving it blank, such as "-" or "n/a"."""
    return not cell.strip("-–—?./ ") or "".join(words(cell)) in NOTHING
