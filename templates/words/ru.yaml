contents: Содержание
index: Указатель
see: см.
see_also: см. также
notes: Заметки
page: с.
panel: панель
continued: продолжение
result: Результат
odds: Шанс
reroll_above: Перебросьте, если выпало больше
referee_only: Только для ведущего
alternative_rule: Альтернативное правило
note: Примечание
example: Пример
warning: Внимание
tip: Совет
choose: Выберите
start_with: Начните с
afterwards: Затем
search: Поиск
skip: Перейти к тексту
chapters: Главы
on_this_page: На этой странице
links_here: Ссылки сюда
list_of: "Список:"
name: Название
rollers: Броски
downloads: Загрузки
not_found: Не найдено
no_page: По этому адресу нет страницы.
roll: Бросить
draw: Вытянуть карту
look_up: Найти
modifier: Модификатор
total: Сумма
reset: Сбросить
kept: Сохраняется между бросками
as_written: Как записано
step_by_step: По шагам
roll_another: Бросить ещё
print: Печать
link: Ссылка на этот результат
filter: Фильтр
any: Все
nothing_found: Ничего не найдено
roll_log: Журнал бросков
clear_log: Очистить журнал
scheme: Светлая или тёмная тема
map: Карта
exits: Выходы
north: Север
east: Восток
south: Юг
west: Запад
door: дверь
secret_door: потайная дверь
bars: решётка
passage: проход
water: вода
stairs_up: лестница вверх
stairs_down: лестница вниз
way_out: выход
trap: ловушка
legend: Условные обозначения
show_on_map: Показать на карте
grass: луга
fields: поля
scrub: кустарник
trees: деревья
forest: лес
firs: хвойный лес
hills: холмы
wooded_hills: лесистые холмы
mountains: горы
wooded_mountains: лесистые горы
marsh: болото
swamp: топь
desert: пустыня
lake: озеро
sea: море
thorp: хутор
village: деревня
town: городок
large_town: город
city: большой город
tower: башня
keep: крепость
castle: замок
shrine: святилище
law: храм Порядка
chaos: храм Хаоса
ruin: руины
cave: пещера
stones: менгиры
river: река
canyon: ущелье
trail: тропа
road: дорога
border: граница
edition: Издание
proof: Корректура
choose_dice: "Сколько костей оставить: {count}"
keep_these: Оставить эти
work_out: Рассчитать
rolled: выпало
share: Поделиться
copy_link: Скопировать ссылку
copied: Ссылка скопирована
not_loaded: Не удалось загрузить. Проверьте соединение и повторите попытку.
variant_of: Вариант
ask_referee: Спросите ведущего.
all_results: Показать все результаты
cards: карточки
epub: электронная книга
screen: ширма
for_players: для игроков
filled_in: заполнено
card_backs: Рубашки карт
fronts: лицевые стороны
backs: оборотные стороны
to_read: Для чтения
facing_pages: Для чтения разворотами
to_print: Для печати дома
actual_size: Для просмотра или печати в натуральную величину
credits: Над книгой работали
art: Иллюстрации
current: Сейчас
maximum: Макс.
icon_credit: "Значки: {artists}, с сайта game-icons.net (CC BY 3.0)."
clock: Часы
track: Шкала
lift: лифт
hatch: люк
airlock: шлюз
window: окно
pillar: колонна
statue: статуя
rubble: обломки
monster: монстр
monsters: монстры
spell: заклинание
spells: заклинания
item: предмет
items: предметы
term: термин
terms: термины
changes: Изменения
changes_key: Удалённые слова ~~зачёркнуты~~, новые выделены **полужирным**.
no_changes: Ничего не изменилось.
added: Новое
cut: Удалено
redrawn: Перерисовано
picture: Рисунок
print_again: Карты для повторной печати
take_out: убрать
copies: Копий
card_back: Рубашка
card_colour: Цвет
