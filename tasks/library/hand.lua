-- The team panel sends this order each time a control is touched. What it leaves out stays as it was.

task "by hand" {
  phrase = "by hand [man {man:number}] [speed {speed:number}] [turn {turn:number}] [climb {climb:number}]"
    .. " [in {behaviour:wedge|line|column|none|hold|bound}] [{joining:leave|join}]",
  help = "Steer the unit, one of its men or a vehicle, in metres and degrees a second. F2 opens the panel for this.",
  says = "move by hand",
  needs = { "such a man" },
  endless = true,

  method "as the controls say" {
    act = function(_, order)
      local joined = order.joining and order.joining == "join"
      return steer { member = order.man, speed = order.speed, turn = order.turn, climb = order.climb, behaviour = order.behaviour, joined = joined }
    end,
  },
}

condition "such a man" {
  says = "{unit} has a man of that number",
  fails = "{unit} has no man of that number",
  measure = function(unit, order) return not order.man or order.man % 1 == 0 and order.man >= 1 and order.man <= unit.size end,
}
