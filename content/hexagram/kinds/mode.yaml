fields:
  roll_hp: text
  recovery: text
  death: text
