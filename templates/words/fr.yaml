contents: Sommaire
index: Index
see: voir
see_also: voir aussi
notes: Notes
page: p.
panel: volet
continued: suite
result: Résultat
odds: Chances
reroll_above: Relancez au-delà de
referee_only: Réservé au meneur
alternative_rule: Règle alternative
note: Note
example: Exemple
warning: Attention
tip: Conseil
choose: Choisissez
start_with: Commencez avec
afterwards: Ensuite
search: Rechercher
skip: Aller au texte
chapters: Chapitres
on_this_page: Sur cette page
links_here: Pages liées
list_of: "Liste :"
name: Nom
rollers: Lanceurs
downloads: Téléchargements
not_found: Page introuvable
no_page: Il n’y a pas de page à cette adresse.
roll: Lancer
draw: Tirer une carte
look_up: Consulter
modifier: Modificateur
total: Total
reset: Réinitialiser
kept: Conservé entre les jets
as_written: Tel qu’écrit
step_by_step: Pas à pas
roll_another: Relancer
print: Imprimer
link: Lien vers ce tirage
filter: Filtrer
any: Tous
nothing_found: Aucun résultat
roll_log: Journal des jets
clear_log: Effacer le journal
scheme: Passer du clair au sombre
map: Carte
exits: Sorties
north: Nord
east: Est
south: Sud
west: Ouest
door: porte
secret_door: porte secrète
bars: grille
passage: passage
water: eau
stairs_up: escalier montant
stairs_down: escalier descendant
way_out: sortie
trap: piège
legend: Légende
show_on_map: Voir sur la carte
grass: prairie
fields: champs
scrub: broussailles
trees: arbres
forest: forêt
firs: conifères
hills: collines
wooded_hills: collines boisées
mountains: montagnes
wooded_mountains: montagnes boisées
marsh: marais
swamp: marécage
desert: désert
lake: lac
sea: mer
thorp: hameau
village: village
town: bourg
large_town: ville
city: cité
tower: tour
keep: fort
castle: château
shrine: sanctuaire
law: temple de la Loi
chaos: temple du Chaos
ruin: ruine
cave: grotte
stones: pierres levées
river: rivière
canyon: canyon
trail: sentier
road: route
border: frontière
edition: Édition
proof: Épreuve
choose_dice: "Dés à garder : {count}"
keep_these: Garder ceux-ci
work_out: Calculer
rolled: jet
share: Partager
copy_link: Copier le lien
copied: Lien copié
not_loaded: Le chargement a échoué. Vérifiez la connexion, puis réessayez.
variant_of: Variante de
ask_referee: Demandez à l’arbitre.
all_results: Afficher tous les résultats
cards: cartes
epub: livre numérique
screen: écran du MJ
for_players: pour les joueurs
filled_in: prérempli
card_backs: Dos des cartes
fronts: rectos
backs: versos
to_read: À lire
facing_pages: À lire en doubles pages
to_print: À imprimer chez soi
actual_size: À consulter ou imprimer à taille réelle
credits: Crédits
art: Illustrations
current: Actuel
maximum: Max.
icon_credit: "Icônes de {artists}, tirées de game-icons.net (CC BY 3.0)."
clock: Horloge
track: Jauge
lift: ascenseur
hatch: écoutille
airlock: sas
window: fenêtre
pillar: pilier
statue: statue
rubble: gravats
monster: monstre
monsters: monstres
spell: sort
spells: sorts
item: objet
items: objets
term: terme
terms: termes
changes: Modifications
changes_key: Les mots supprimés sont ~~barrés~~, et les nouveaux sont en **gras**.
no_changes: Rien n’a changé.
added: Nouveau
cut: Supprimé
redrawn: Redessiné
picture: Image
print_again: Cartes à réimprimer
take_out: à retirer
copies: Exemplaires
card_back: Dos
card_colour: Couleur
