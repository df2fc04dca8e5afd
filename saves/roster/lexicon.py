"""The words of sign-up sheets, without case or accents, in English, French, German, Dutch and Spanish."""

from maproom.saves.roster.sheet import vocabulary

# Headings
NAME = vocabulary("name names fullname playername nom noms namen spielername naam spelersnaam nombre nombres")
PLAYER = vocabulary("""
    player players participant participants entrant entrants attendee attendees competitor person
    joueur joueurs joueuse spieler spielerin teilnehmer speler spelers deelnemer deelnemers
    jugador jugadores jugadora participante participantes
""")
FIRST = vocabulary("first given firstname givenname forename fname prenom prenoms vorname vor voornaam voor")
MIDDLE = vocabulary("middle middlename tussenvoegsel")
LAST = vocabulary("""
    last second family lastname familyname surname lname famille nachname familienname zuname achternaam familienaam
    apellido apellidos
""")
NICKNAME = vocabulary("nickname nick handle alias who pseudo spitzname bijnaam apodo")
SIDE = vocabulary(
    "side sides faction allegiance camp cote seite fraktion partei kant zijde kamp factie bando faccion lado"
)
ARMY = vocabulary("army force forces nation playing armee leger ejercito")
CLUB = vocabulary("""
    club clubs clubname society association affiliation klub verein vereinsname vereniging clubnaam asociacion
""")
TEAM = vocabulary("team teamname group equipe groupe mannschaft gruppe ploeg groep equipo grupo")
OTHER = vocabulary("""
    email mail courriel correo address adresse adres emailadres mailadres phone telephone telefon telefoon telefono
    mobile timestamp horodateur zeitstempel tijdstempel username user login id number fee paid opponent emergency
    notes comments
    country nationality language pays nationalite land nationalitat nationaliteit pais nacionalidad
""")
AND = vocabulary("and et und en y")
OF = vocabulary("of du de des der van del")
FILLER = AND | OF | vocabulary("""
    a are belong choice choose complete do e enter for from full gaming home i if in is like local or play playing
    please prefer preference preferred real s select the to want what whats which will wish with would you your
    choisi complet est jouer la le prefere quel quelle souhaite souhaitez ton tu veux votre voulez vous
    bevorzugte dein deine heisst ihr ihre ist mochtest spielen vollstandiger voller welche welcher wie willst
    het je jij jouw spelen uw volledige voorkeur wat welk welke wil
    completo con cual el es jugar preferido prefieres que quieres su
""")  # fmt: skip

# Rows that are no players
TITLE = vocabulary("""
    signup signups roster players participants entrants attendees entries registration registrations tournament
    joueurs inscriptions tournoi teilnehmer teilnehmerliste anmeldung anmeldungen turnier
    spelers deelnemers inschrijvingen toernooi jugadores participantes inscripciones torneo
""")
TOTAL = vocabulary("total totals subtotal count sum totaal summe gesamt")

# Answers
YES = vocabulary("x y yes true 1 oui vrai ja wahr waar si verdadero")
NO = vocabulary("n no false 0 non faux nein falsch nee onwaar falso")
NOTHING = frozenset({"n a", "na", "none", "no", "null", "nil", "no club", "aucun", "keiner", "kein", "geen", "ninguno"})
NO_PREFERENCE = (
    *("either", "any", "anything", "both", "whatever", "whichever", "wherever", "random", "flexible", "undecided"),
    *("no preference", "no pref", "dont mind", "do not mind", "dont care", "do not care", "doesnt matter"),
    *("not fussed", "not bothered", "not sure", "unsure", "dont know", "tbd", "tbc"),
    *("peu importe", "indifferent", "les deux", "pas de preference", "sans preference"),
    *("egal", "beide", "keine praferenz", "geen voorkeur", "maakt niet uit", "eender"),
    *("cualquiera", "ambos", "indiferente", "da igual", "sin preferencia"),
)
NEGATION = vocabulary("not no never non anti except dont wont cant pas sauf nicht kein keine ausser niet geen excepto")
COURTESY = vocabulary("""
    the side army force forces please prefer preferred preferably ideally i id if possible is fine ok or and but
    ou et oder und of en o y
""")
