contents: Inhalt
index: Register
see: siehe
see_also: siehe auch
notes: Notizen
page: S.
panel: Tafel
continued: Fortsetzung
result: Ergebnis
odds: Chance
reroll_above: Neu würfeln bei mehr als
referee_only: Nur für die Spielleitung
alternative_rule: Alternativregel
note: Hinweis
example: Beispiel
warning: Achtung
tip: Tipp
choose: Wähle
start_with: Beginne mit
afterwards: Danach
search: Suche
skip: Zum Text springen
chapters: Kapitel
on_this_page: Auf dieser Seite
links_here: Verweise hierher
list_of: "Liste:"
name: Name
rollers: Würfelhilfen
downloads: Downloads
not_found: Nicht gefunden
no_page: Unter dieser Adresse gibt es keine Seite.
roll: Würfeln
draw: Karte ziehen
look_up: Nachschlagen
modifier: Modifikator
total: Summe
reset: Zurücksetzen
kept: Bleibt zwischen Würfen erhalten
as_written: Im Wortlaut
step_by_step: Schritt für Schritt
roll_another: Neu würfeln
print: Drucken
link: Link hierzu
filter: Filter
any: Alle
nothing_found: Nichts gefunden
roll_log: Würfelprotokoll
clear_log: Protokoll leeren
scheme: Zwischen hell und dunkel wechseln
map: Karte
exits: Ausgänge
north: Norden
east: Osten
south: Süden
west: Westen
door: Tür
secret_door: Geheimtür
bars: Gitter
passage: Gang
water: Wasser
stairs_up: Treppe hinauf
stairs_down: Treppe hinab
way_out: Ausgang
trap: Falle
legend: Legende
show_on_map: Auf der Karte zeigen
grass: Grasland
fields: Felder
scrub: Buschland
trees: Bäume
forest: Wald
firs: Nadelwald
hills: Hügel
wooded_hills: bewaldete Hügel
mountains: Berge
wooded_mountains: bewaldete Berge
marsh: Marsch
swamp: Sumpf
desert: Wüste
lake: See
sea: Meer
thorp: Weiler
village: Dorf
town: Kleinstadt
large_town: Stadt
city: Großstadt
tower: Turm
keep: Feste
castle: Burg
shrine: Schrein
law: Tempel der Ordnung
chaos: Tempel des Chaos
ruin: Ruine
cave: Höhle
stones: Steinkreis
river: Fluss
canyon: Schlucht
trail: Pfad
road: Straße
border: Grenze
edition: Ausgabe
proof: Korrekturabzug
choose_dice: "Zu behaltende Würfel: {count}"
keep_these: Diese behalten
work_out: Berechnen
rolled: gewürfelt
share: Teilen
copy_link: Link kopieren
copied: Link kopiert
not_loaded: Das ließ sich nicht laden. Prüfe die Verbindung und versuche es erneut.
variant_of: Variante von
ask_referee: Frag die Spielleitung.
all_results: Alle Treffer zeigen
cards: Karten
epub: E-Book
screen: Sichtschirm
for_players: für Spieler
filled_in: ausgefüllt
card_backs: Kartenrückseiten
fronts: Vorderseiten
backs: Rückseiten
to_read: Zum Lesen
facing_pages: Zum Lesen in Doppelseiten
to_print: Zum Drucken zu Hause
actual_size: Zum Ansehen oder Drucken in Originalgröße
credits: Mitwirkende
art: Illustrationen
current: Aktuell
maximum: Max.
icon_credit: "Symbole von {artists}, aus game-icons.net (CC BY 3.0)."
clock: Uhr
track: Leiste
lift: Aufzug
hatch: Luke
airlock: Luftschleuse
window: Fenster
pillar: Säule
statue: Statue
rubble: Geröll
monster: Monster
monsters: Monster
spell: Zauber
spells: Zauber
item: Gegenstand
items: Gegenstände
term: Begriff
terms: Begriffe
changes: Änderungen
changes_key: Entfernte Wörter sind ~~durchgestrichen~~, neue sind **fett**.
no_changes: Es hat sich nichts geändert.
added: Neu
cut: Entfernt
redrawn: Neu gezeichnet
picture: Bild
print_again: Neu zu druckende Karten
take_out: aussortieren
copies: Anzahl
card_back: Rückseite
card_colour: Farbe
