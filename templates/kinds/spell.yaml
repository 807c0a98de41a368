# For any game: use the fields that yours has, and add your own.
open: true
fields:
  type: {type: any, optional: true}
  school: {type: any, optional: true}
  class: {type: any, optional: true}
  level: {type: any, optional: true}
  cost: {type: any, optional: true}
  range: {type: any, optional: true}
  area: {type: any, optional: true}
  duration: {type: any, optional: true}
  save: {type: any, optional: true}
  components: {type: any, optional: true}
