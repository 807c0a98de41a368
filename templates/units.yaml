# The units by which a site's lists sort. A kind's own `units` come before these.
# Each is one amount in another unit, or the measure of its sort.
sizes:
  instant: 0 second
  round: 10 second   # Rounds, turns and coins are as most games have them.
  turn: 10 minute
  minute: 60 second
  hour: 60 minute
  day: 24 hour
  week: 7 day
  month: 30 day
  year: 365 day
  mm: 0.001 m
  cm: 0.01 m
  km: 1000 m
  inch: 2.54 cm
  foot: 12 inch
  yard: 3 foot
  mile: 1760 yard
  kg: 1000 g
  oz: 28.35 g
  lb: 16 oz
  ton: 1000 kg
  sp: 10 cp
  ep: 5 sp
  gp: 10 sp
  pp: 10 gp
# Their names, in each language. English ones serve in all. A * stands for any ending.
names:
  en:
    {instant: instant*, second: second seconds sec secs s, round: round rounds rd rds, turn: turn turns, minute: minute minutes min mins,
     hour: hour hours hr hrs h, day: day days, week: week weeks, month: month months, year: year years,
     mm: mm millimet*, cm: cm centimet*, m: m metre* meter*, km: km kilomet*, inch: inch inches ″, foot: foot feet ft ′,
     yard: yard yards yd yds, mile: mile miles mi, g: g gram*, kg: kg kilo kilos kilogram*, oz: oz ounce*, lb: lb lbs pound*, ton: ton tons tonne*,
     cp: cp copper*, sp: sp silver*, ep: ep electrum, gp: gp gold, pp: pp platinum}
  de:
    {instant: sofort augenblick*, second: sek*, round: runde* kampfrunde*, turn: zug züge* phase*, minute: minuten, hour: stunde* std, day: tag tage*, week: woche*,
     month: monat*, year: jahr*, cm: zentimet*, inch: zoll, foot: fuß fuss, mile: meile*, lb: pfund, cp: kupfer*, sp: sm silber*, gp: gm gold*}
  el:
    {instant: στιγμ*, second: δευτερόλεπτ*, round: γύρ*, turn: σειρ*, minute: λεπτ*, hour: ώρ*, day: μέρ* ημέρ*, week: εβδομάδ*, month: μήν*, year: χρόν* έτος έτη,
     m: μ μέτρ*, km: χλμ χιλιόμετρ*, foot: πόδι*, mile: μίλι*, g: γραμμάρι*, kg: κιλ*, cp: χάλκιν*, sp: ασημένι*, gp: χρυσ*}
  es:
    {second: seg*, round: asalto* ronda*, turn: turno*, minute: minuto*, hour: hora*, day: día*, week: semana*, month: mes meses, year: año*,
     m: metro*, km: kilómetro*, inch: pulgada*, foot: pie pies, mile: milla*, lb: libra*, cp: mc pc cobre, sp: mp pp plata, gp: mo po oro}
  fr:
    {second: seconde*, turn: tour tours, hour: heure*, day: jour*, week: semaine*, month: mois, year: an ans année*,
     m: mètre*, km: kilomètre*, inch: pouce*, foot: pied*, lb: livre*, cp: pc cuivre, sp: pa argent, gp: po}
  it:
    {instant: istant*, second: secondo secondi, turn: turno turni, minute: minut*, hour: ora ore, day: giorn*, week: settiman*, month: mese mesi, year: anno anni,
     m: metro metri, km: chilometr*, inch: pollic*, foot: piede piedi, mile: migli*, lb: libbr*, cp: mr rame, sp: ma argento, gp: mo oro}
  ja:
    {instant: 瞬間* 一瞬, second: 秒*, round: ラウンド*, turn: ターン*, minute: 分*, hour: 時間*, day: 日*, week: 週*, month: か月* ヶ月* カ月*, year: 年*,
     cm: センチ*, m: メートル*, km: キロメートル*, foot: フィート*, mile: マイル*, g: グラム*, kg: キログラム*, lb: ポンド*, cp: 銅貨*, sp: 銀貨*, gp: 金貨*}
  ko:
    {instant: 순간* 즉시, second: 초*, round: 라운드*, turn: 턴*, minute: 분*, hour: 시간*, day: 일*, week: 주*, month: 개월* 달*, year: 년*,
     m: 미터*, km: 킬로미터*, foot: 피트*, mile: 마일*, g: 그램*, kg: 킬로그램*, lb: 파운드*, cp: 동화*, sp: 은화*, gp: 금화*}
  pt:
    {second: seg*, round: rodada*, turn: turno*, minute: minuto*, hour: hora*, day: dia dias, week: semana*, month: mês meses, year: ano anos,
     m: metro*, km: quilômetro* quilómetro*, inch: polegada*, foot: pé pés, mile: milha*, lb: libra*, cp: pc cobre, sp: pp prata, gp: po ouro}
  ru:
    {instant: мгновен*, second: сек*, round: раунд*, turn: ход*, minute: мин*, hour: ч час*, day: день дня дней сут*, week: недел*, month: месяц*, year: год* лет,
     cm: см, m: м метр*, km: км километр*, foot: фт фут*, mile: мил*, g: г грамм*, kg: кг, lb: фунт*, cp: медн*, sp: серебр*, gp: зм золот*}
  zh:
    {instant: 立即 瞬间 瞬間, second: 秒*, round: 轮* 輪*, turn: 回合*, minute: 分钟* 分鐘*, hour: 小时* 小時*, day: 天* 日*, week: 周* 週*, month: 个月* 個月*, year: 年*,
     cm: 厘米* 公分*, m: 米* 公尺*, km: 公里* 千米*, foot: 尺* 英尺* 呎*, mile: 英里* 哩*, g: 克*, kg: 公斤* 千克*, lb: 磅*, cp: 铜* 銅*, sp: 银* 銀*, gp: 金*}
