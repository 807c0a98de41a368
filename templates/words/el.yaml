contents: Περιεχόμενα
index: Ευρετήριο
see: βλ.
see_also: βλ. επίσης
notes: Σημειώσεις
page: σ.
panel: φύλλο
continued: συνέχεια
result: Αποτέλεσμα
odds: Πιθανότητα
reroll_above: Ξαναρίξτε πάνω από
referee_only: Μόνο για τον αφηγητή
alternative_rule: Εναλλακτικός κανόνας
note: Σημείωση
example: Παράδειγμα
warning: Προσοχή
tip: Συμβουλή
choose: Επιλέξτε
start_with: Ξεκινήστε με
afterwards: Έπειτα
search: Αναζήτηση
skip: Μετάβαση στο κείμενο
chapters: Κεφάλαια
on_this_page: Σε αυτή τη σελίδα
links_here: Παραπομπές εδώ
list_of: "Λίστα:"
name: Όνομα
rollers: Ρίψεις
downloads: Λήψεις
not_found: Δεν βρέθηκε
no_page: Δεν υπάρχει σελίδα σε αυτή τη διεύθυνση.
roll: Ρίξτε
draw: Τραβήξτε φύλλο
look_up: Αναζητήστε
modifier: Τροποποιητής
total: Σύνολο
reset: Επαναφορά
kept: Διατηρείται μεταξύ ρίψεων
as_written: Όπως γράφτηκε
step_by_step: Βήμα προς βήμα
roll_another: Ρίξτε ξανά
print: Εκτύπωση
link: Σύνδεσμος προς αυτό
filter: Φίλτρο
any: Όλα
nothing_found: Δεν βρέθηκε τίποτα
roll_log: Ιστορικό ρίψεων
clear_log: Εκκαθάριση ιστορικού
scheme: Εναλλαγή φωτεινού και σκοτεινού
map: Χάρτης
exits: Έξοδοι
north: Βόρεια
east: Ανατολικά
south: Νότια
west: Δυτικά
door: πόρτα
secret_door: μυστική πόρτα
bars: κάγκελα
passage: διάδρομος
water: νερό
stairs_up: σκάλα προς τα πάνω
stairs_down: σκάλα προς τα κάτω
way_out: έξοδος
trap: παγίδα
legend: Υπόμνημα
show_on_map: Εμφάνιση στον χάρτη
grass: λιβάδι
fields: χωράφια
scrub: θάμνοι
trees: δέντρα
forest: δάσος
firs: κωνοφόρα
hills: λόφοι
wooded_hills: δασωμένοι λόφοι
mountains: βουνά
wooded_mountains: δασωμένα βουνά
marsh: έλος
swamp: βάλτος
desert: έρημος
lake: λίμνη
sea: θάλασσα
thorp: οικισμός
village: χωριό
town: κωμόπολη
large_town: πόλη
city: μεγαλούπολη
tower: πύργος
keep: οχυρό
castle: κάστρο
shrine: ιερό
law: ναός της Τάξης
chaos: ναός του Χάους
ruin: ερείπια
cave: σπηλιά
stones: μεγάλιθοι
river: ποτάμι
canyon: φαράγγι
trail: μονοπάτι
road: δρόμος
border: σύνορο
edition: Έκδοση
proof: Δοκίμιο
choose_dice: "Ζάρια που κρατάς: {count}"
keep_these: Κράτησε αυτά
work_out: Υπολογισμός
rolled: ζαριά
share: Κοινοποίηση
copy_link: Αντιγραφή συνδέσμου
copied: Ο σύνδεσμος αντιγράφηκε
not_loaded: Η φόρτωση απέτυχε. Ελέγξτε τη σύνδεση και δοκιμάστε ξανά.
variant_of: Παραλλαγή του
ask_referee: Ρωτήστε τον αφηγητή.
all_results: Όλα τα αποτελέσματα
cards: κάρτες
epub: ηλεκτρονικό βιβλίο
screen: παραβάν
for_players: για παίκτες
filled_in: συμπληρωμένο
card_backs: Πίσω όψεις καρτών
fronts: μπροστινές όψεις
backs: πίσω όψεις
to_read: Για ανάγνωση
facing_pages: Για ανάγνωση σε σαλόνια
to_print: Για εκτύπωση στο σπίτι
actual_size: Για προβολή ή εκτύπωση σε φυσικό μέγεθος
credits: Συντελεστές
art: Εικονογράφηση
current: Τώρα
maximum: Μέγ.
icon_credit: "Εικονίδια από {artists}, από το game-icons.net (CC BY 3.0)."
clock: Ρολόι
track: Μετρητής
lift: ασανσέρ
hatch: θυρίδα
airlock: αεροθάλαμος
window: παράθυρο
pillar: κίονας
statue: άγαλμα
rubble: χαλάσματα
monster: τέρας
monsters: τέρατα
spell: ξόρκι
spells: ξόρκια
item: αντικείμενο
items: αντικείμενα
term: όρος
terms: όροι
changes: Αλλαγές
changes_key: Οι λέξεις που αφαιρέθηκαν είναι ~~διαγραμμένες~~ και οι νέες είναι **έντονες**.
no_changes: Δεν άλλαξε τίποτα.
added: Νέο
cut: Αφαιρέθηκε
redrawn: Ξανασχεδιάστηκε
picture: Εικόνα
print_again: Κάρτες για επανεκτύπωση
take_out: αφαίρεση
copies: Αντίτυπα
card_back: Πίσω όψη
card_colour: Χρώμα
