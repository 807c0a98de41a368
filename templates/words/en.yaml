contents: Contents
index: Index
see: see
see_also: see also
notes: Notes
page: p.
panel: panel
continued: continued
result: Result
odds: Odds
reroll_above: Re-roll above
referee_only: Referee only
alternative_rule: Alternative rule
note: Note
example: Example
warning: Warning
tip: Tip
choose: Choose
start_with: Start with
afterwards: Afterwards
search: Search
skip: Skip to the text
chapters: Chapters
on_this_page: On this page
links_here: What links here
list_of: All
name: Name
rollers: Rollers
downloads: Downloads
not_found: Not found
no_page: There is no page at this address.
roll: Roll
draw: Draw a card
look_up: Look up
modifier: Modifier
total: Total
reset: Reset
kept: Kept between rolls
as_written: As written
step_by_step: Step by step
roll_another: Roll another
print: Print
link: Link to this one
filter: Filter
any: Any
nothing_found: Nothing found
roll_log: Roll log
clear_log: Clear the log
scheme: Switch between light and dark
map: Map
exits: Exits
north: North
east: East
south: South
west: West
door: door
secret_door: secret door
bars: bars
passage: passage
water: water
stairs_up: stairs up
stairs_down: stairs down
way_out: way out
trap: trap
legend: Legend
show_on_map: Show on the map
grass: grassland
fields: fields
scrub: scrub
trees: trees
forest: forest
firs: conifers
hills: hills
wooded_hills: wooded hills
mountains: mountains
wooded_mountains: wooded mountains
marsh: marsh
swamp: swamp
desert: desert
lake: lake
sea: sea
thorp: hamlet
village: village
town: town
large_town: large town
city: city
tower: tower
keep: keep
castle: castle
shrine: shrine
law: temple of Law
chaos: temple of Chaos
ruin: ruin
cave: cave
stones: standing stones
river: river
canyon: canyon
trail: trail
road: road
border: border
edition: Edition
proof: Proof
choose_dice: "Dice to keep: {count}"
keep_these: Keep these
work_out: Work out
rolled: rolled
share: Share
copy_link: Copy the link
copied: Link copied
not_loaded: This could not be loaded. Check the connection, and try again.
variant_of: Variant of
ask_referee: Ask the referee.
all_results: Show all results
cards: cards
epub: e-book
screen: GM screen
for_players: for players
filled_in: filled in
card_backs: Card backs
fronts: fronts
backs: backs
to_read: To read
facing_pages: To read in facing pages
to_print: To print at home
actual_size: To view, or print at its own size
credits: Credits
art: Art
current: Now
maximum: Max
icon_credit: "Icons made by {artists}, from game-icons.net (CC BY 3.0)."
clock: Clock
track: Track
lift: lift
hatch: hatch
airlock: airlock
window: window
pillar: pillar
statue: statue
rubble: rubble
monster: monster
monsters: monsters
spell: spell
spells: spells
item: item
items: items
term: term
terms: terms
changes: Changes
changes_key: Words that were cut are ~~struck out~~, and new words are **bold**.
no_changes: Nothing has changed.
added: New
cut: Cut
redrawn: Redrawn
picture: Picture
print_again: Cards to print again
take_out: take out
copies: Copies
card_back: Back
card_colour: Colour
