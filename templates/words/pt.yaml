contents: Sumário
index: Índice
see: ver
see_also: ver também
notes: Anotações
page: p.
panel: painel
continued: continuação
result: Resultado
odds: Chance
reroll_above: Role de novo acima de
referee_only: Só para o mestre
alternative_rule: Regra alternativa
note: Nota
example: Exemplo
warning: Atenção
tip: Dica
choose: Escolha
start_with: Comece com
afterwards: Depois
search: Buscar
skip: Ir para o texto
chapters: Capítulos
on_this_page: Nesta página
links_here: O que aponta para cá
list_of: "Lista:"
name: Nome
rollers: Rolagens
downloads: Downloads
not_found: Não encontrada
no_page: Não há página neste endereço.
roll: Rolar
draw: Comprar uma carta
look_up: Consultar
modifier: Modificador
total: Total
reset: Reiniciar
kept: Mantido entre rolagens
as_written: Como escrito
step_by_step: Passo a passo
roll_another: Rolar outro
print: Imprimir
link: Link para este
filter: Filtrar
any: Todos
nothing_found: Nada encontrado
roll_log: Registro de rolagens
clear_log: Limpar o registro
scheme: Alternar entre claro e escuro
map: Mapa
exits: Saídas
north: Norte
east: Leste
south: Sul
west: Oeste
door: porta
secret_door: porta secreta
bars: grade
passage: passagem
water: água
stairs_up: escada que sobe
stairs_down: escada que desce
way_out: saída
trap: armadilha
legend: Legenda
show_on_map: Ver no mapa
grass: pradaria
fields: campos
scrub: matagal
trees: árvores
forest: floresta
firs: coníferas
hills: colinas
wooded_hills: colinas arborizadas
mountains: montanhas
wooded_mountains: montanhas arborizadas
marsh: brejo
swamp: pântano
desert: deserto
lake: lago
sea: mar
thorp: povoado
village: aldeia
town: vila
large_town: cidade
city: grande cidade
tower: torre
keep: forte
castle: castelo
shrine: santuário
law: templo da Ordem
chaos: templo do Caos
ruin: ruínas
cave: caverna
stones: menires
river: rio
canyon: desfiladeiro
trail: trilha
road: estrada
border: fronteira
edition: Edição
proof: Prova
choose_dice: "Dados a manter: {count}"
keep_these: Manter estes
work_out: Calcular
rolled: rolagem
share: Compartilhar
copy_link: Copiar o link
copied: Link copiado
not_loaded: Não foi possível carregar. Verifique a conexão e tente novamente.
variant_of: Variante de
ask_referee: Pergunte ao mestre.
all_results: Mostrar todos os resultados
cards: cartas
epub: e-book
screen: escudo do mestre
for_players: para jogadores
filled_in: preenchido
card_backs: Versos das cartas
fronts: frentes
backs: versos
to_read: Para ler
facing_pages: Para ler em páginas duplas
to_print: Para imprimir em casa
actual_size: Para ver ou imprimir em tamanho real
credits: Créditos
art: Ilustrações
current: Atual
maximum: Máx.
icon_credit: "Ícones de {artists}, de game-icons.net (CC BY 3.0)."
clock: Relógio
track: Trilha
lift: elevador
hatch: escotilha
airlock: eclusa de ar
window: janela
pillar: pilar
statue: estátua
rubble: entulho
monster: monstro
monsters: monstros
spell: magia
spells: magias
item: item
items: itens
term: termo
terms: termos
changes: Alterações
changes_key: As palavras removidas estão ~~riscadas~~, e as novas, em **negrito**.
no_changes: Nada mudou.
added: Novo
cut: Removido
redrawn: Redesenhado
picture: Imagem
print_again: Cartas a reimprimir
take_out: retirar
copies: Cópias
card_back: Verso
card_colour: Cor
