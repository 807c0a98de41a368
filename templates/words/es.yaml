contents: Contenido
index: Índice
see: véase
see_also: véase también
notes: Notas
page: pág.
panel: panel
continued: continuación
result: Resultado
odds: Prob.
reroll_above: Repite si sacas más de
referee_only: Solo para el árbitro
alternative_rule: Regla alternativa
note: Nota
example: Ejemplo
warning: Atención
tip: Consejo
choose: Elige
start_with: Empieza con
afterwards: Después
search: Buscar
skip: Ir al texto
chapters: Capítulos
on_this_page: En esta página
links_here: Lo que enlaza aquí
list_of: "Lista:"
name: Nombre
rollers: Tiradas
downloads: Descargas
not_found: No encontrado
no_page: No hay ninguna página en esta dirección.
roll: Tirar
draw: Robar una carta
look_up: Consultar
modifier: Modificador
total: Total
reset: Reiniciar
kept: Se conserva entre tiradas
as_written: Tal como está escrito
step_by_step: Paso a paso
roll_another: Tirar otro
print: Imprimir
link: Enlace a este
filter: Filtrar
any: Todos
nothing_found: Sin resultados
roll_log: Registro de tiradas
clear_log: Borrar el registro
scheme: Cambiar entre claro y oscuro
map: Mapa
exits: Salidas
north: Norte
east: Este
south: Sur
west: Oeste
door: puerta
secret_door: puerta secreta
bars: reja
passage: pasillo
water: agua
stairs_up: escalera que sube
stairs_down: escalera que baja
way_out: salida
trap: trampa
legend: Leyenda
show_on_map: Ver en el mapa
grass: pradera
fields: campos
scrub: matorral
trees: árboles
forest: bosque
firs: coníferas
hills: colinas
wooded_hills: colinas boscosas
mountains: montañas
wooded_mountains: montañas boscosas
marsh: marisma
swamp: pantano
desert: desierto
lake: lago
sea: mar
thorp: aldea
village: pueblo
town: villa
large_town: ciudad
city: gran ciudad
tower: torre
keep: fortaleza
castle: castillo
shrine: santuario
law: templo de la Ley
chaos: templo del Caos
ruin: ruinas
cave: cueva
stones: menhires
river: río
canyon: cañón
trail: sendero
road: camino
border: frontera
edition: Edición
proof: Prueba de imprenta
choose_dice: "Dados que conservar: {count}"
keep_these: Conservar estos
work_out: Calcular
rolled: tirada
share: Compartir
copy_link: Copiar el enlace
copied: Enlace copiado
not_loaded: No se ha podido cargar. Comprueba la conexión y vuelve a intentarlo.
variant_of: Variante de
ask_referee: Pregunta al árbitro.
all_results: Mostrar todos los resultados
cards: cartas
epub: libro electrónico
screen: pantalla del DJ
for_players: para jugadores
filled_in: ya rellenado
card_backs: Dorsos de las cartas
fronts: anversos
backs: reversos
to_read: Para leer
facing_pages: Para leer a doble página
to_print: Para imprimir en casa
actual_size: Para ver o imprimir a tamaño real
credits: Créditos
art: Ilustraciones
current: Actual
maximum: Máx.
icon_credit: "Iconos de {artists}, de game-icons.net (CC BY 3.0)."
clock: Reloj
track: Contador
lift: ascensor
hatch: escotilla
airlock: esclusa
window: ventana
pillar: columna
statue: estatua
rubble: escombros
monster: monstruo
monsters: monstruos
spell: conjuro
spells: conjuros
item: objeto
items: objetos
term: término
terms: términos
changes: Cambios
changes_key: Las palabras eliminadas están ~~tachadas~~ y las nuevas, en **negrita**.
no_changes: No ha cambiado nada.
added: Nuevo
cut: Eliminado
redrawn: Redibujado
picture: Imagen
print_again: Cartas que hay que reimprimir
take_out: retirar
copies: Copias
card_back: Dorso
card_colour: Color
