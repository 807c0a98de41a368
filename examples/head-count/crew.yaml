kind: salvor
entries:
  - title: Mara Okonjo
    trade: Pilot
    icon: space-suit
    brawn: 0
    wits: 1
    nerve: 2
    text: |
      You count under your breath. The bank takes the tug on Friday.

      **Hits** `track(4)`\
      **Sync** `track(5)`
  - title: Dov Lindqvist
    trade: Cutter
    icon: metal-hand
    brawn: 2
    wits: 0
    nerve: 1
    text: |
      You whistle while you work. Pell, of the hauler's crew, is your brother.

      **Hits** `track(4)`\
      **Sync** `track(5)`
  - title: Sun Adeyemi
    trade: Medic
    icon: medical-pack
    brawn: 0
    wits: 2
    nerve: 1
    text: |
      You say "there we are" to patients. You once left one behind.

      **Hits** `track(4)`\
      **Sync** `track(5)`
  - title: Kit Marchetti
    trade: Fitter
    icon: monkey-wrench
    brawn: 1
    wits: 2
    nerve: 0
    text: |
      You knock twice on every hatch. Your daughter lives at Port Anselm.

      **Hits** `track(4)`\
      **Sync** `track(5)`
