contents: Sommario
index: Indice
see: vedi
see_also: vedi anche
notes: Appunti
page: p.
panel: pannello
continued: continua
result: Risultato
odds: Prob.
reroll_above: Ritira oltre
referee_only: Solo per l’arbitro
alternative_rule: Regola alternativa
note: Nota
example: Esempio
warning: Attenzione
tip: Consiglio
choose: Scegli
start_with: Inizia con
afterwards: Poi
search: Cerca
skip: Vai al testo
chapters: Capitoli
on_this_page: In questa pagina
links_here: Puntano qui
list_of: "Elenco:"
name: Nome
rollers: Tiri
downloads: Download
not_found: Non trovata
no_page: Non c’è nessuna pagina a questo indirizzo.
roll: Tira
draw: Pesca una carta
look_up: Consulta
modifier: Modificatore
total: Totale
reset: Azzera
kept: Conservato tra i tiri
as_written: Come scritto
step_by_step: Passo per passo
roll_another: Tirane un altro
print: Stampa
link: Link a questo
filter: Filtra
any: Tutti
nothing_found: Nessun risultato
roll_log: Registro dei tiri
clear_log: Svuota il registro
scheme: Passa da chiaro a scuro
map: Mappa
exits: Uscite
north: Nord
east: Est
south: Sud
west: Ovest
door: porta
secret_door: porta segreta
bars: grata
passage: passaggio
water: acqua
stairs_up: scale in salita
stairs_down: scale in discesa
way_out: uscita
trap: trappola
legend: Legenda
show_on_map: Mostra sulla mappa
grass: prateria
fields: campi
scrub: macchia
trees: alberi
forest: foresta
firs: conifere
hills: colline
wooded_hills: colline boscose
mountains: montagne
wooded_mountains: montagne boscose
marsh: acquitrino
swamp: palude
desert: deserto
lake: lago
sea: mare
thorp: borgo
village: villaggio
town: cittadina
large_town: città
city: grande città
tower: torre
keep: rocca
castle: castello
shrine: santuario
law: tempio della Legge
chaos: tempio del Caos
ruin: rovine
cave: grotta
stones: menhir
river: fiume
canyon: gola
trail: sentiero
road: strada
border: confine
edition: Edizione
proof: Bozza
choose_dice: "Dadi da tenere: {count}"
keep_these: Tieni questi
work_out: Calcola
rolled: tiro
share: Condividi
copy_link: Copia il link
copied: Link copiato
not_loaded: Caricamento non riuscito. Controlla la connessione e riprova.
variant_of: Variante di
ask_referee: Chiedi all’arbitro.
all_results: Mostra tutti i risultati
cards: carte
epub: e-book
screen: schermo del GM
for_players: per i giocatori
filled_in: precompilato
card_backs: Dorsi delle carte
fronts: fronti
backs: retri
to_read: Da leggere
facing_pages: Da leggere a pagine affiancate
to_print: Da stampare a casa
actual_size: Da vedere o stampare a grandezza reale
credits: Crediti
art: Illustrazioni
current: Attuale
maximum: Max
icon_credit: "Icone di {artists}, da game-icons.net (CC BY 3.0)."
clock: Orologio
track: Tracciato
lift: ascensore
hatch: portello
airlock: camera stagna
window: finestra
pillar: colonna
statue: statua
rubble: macerie
monster: mostro
monsters: mostri
spell: incantesimo
spells: incantesimi
item: oggetto
items: oggetti
term: termine
terms: termini
changes: Modifiche
changes_key: Le parole tolte sono ~~barrate~~, quelle nuove in **grassetto**.
no_changes: Non è cambiato nulla.
added: Nuovo
cut: Tolto
redrawn: Ridisegnato
picture: Immagine
print_again: Carte da ristampare
take_out: da togliere
copies: Copie
card_back: Dorso
card_colour: Colore
