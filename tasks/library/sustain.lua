-- Looking after the wounded and the ammunition.

local ON_FOOT = { "platoon", "squad", "team" }
local AT_A_HALT = {
  "idle", "hold", "secure", "defend", "block", "take cover", "stand in reserve",
  "support by fire", "suppress", "attack by fire", "shift fire",
}

condition "a lull" {
  says = "there is a lull",
  fails = "the fight is too close",
  measure = function(unit) return unit.quiet_for end,
  at_least = 20,
  shown_as = "{time} of quiet",
  because = "A man who goes to help under fire is the next casualty. Win the firefight first.",
}

condition "wounds to dress" {
  says = "{unit} has wounded who are still bleeding",
  fails = "{unit} has no wounds to dress",
  measure = function(unit) return unit.untreated end,
  at_least = 1,
  shown_as = "{value} not dressed",
  because = "Half of all wounds kill within the half hour unless they are dressed, and the worst must be evacuated too.",
}

condition "wounds dressed" {
  says = "no wound is left for {unit} to dress",
  fails = "a wound is not dressed",
  measure = function(unit) return unit.to_dress end,
  at_most = 0,
  shown_as = "{value} left",
}

local dress = method "the nearest man to each" { act = function() return give_aid {} end }

task "give aid" {
  phrase = "give aid",
  synonyms = { "first aid", "treat", "medic" },
  help = "Dress our wounded now, even under fire, or another unit's if we have none. In a lull it is done unasked.",
  doing = "giving aid",
  units = ON_FOOT,
  achieves = "wounds dressed",
  dress,
}

condition "wounded within reach" {
  says = "a casualty lies out of the enemy's view",
  fails = "the wounded lie under the enemy's guns",
  measure = function(unit) return unit.safe_to_dress > 0 end,
  because = "A man who goes to help in the enemy's view is the next casualty.",
}

drill "tend the wounded" {
  during = AT_A_HALT,
  when = { "wounds to dress", "a lull", "wounded within reach" },
  abandon_unless = { "a lull" },
  every = "1:00",
  units = ON_FOOT,

  method "the nearest man to each" { act = function() return give_aid { if_safe = true } end },
}

condition "wounded away" {
  says = "we know of no casualty to bring to {target}",
  fails = "not all the wounded are at {target}",
  measure = function(unit, order) return unit:to_bring(order.target) end,
  at_most = 0,
  shown_as = "{value} still to bring",
}

condition "room aboard" {
  says = "{target} can take a casualty",
  fails = "{target} is full or cannot move",
  measure = function(_, order)
    local vehicle = order.target.vehicle
    return vehicle == nil or vehicle.can_move and vehicle.free_seats > 0
  end,
}

condition "to a vehicle" {
  says = "{target} is a vehicle",
  measure = function(_, order) return order.target.vehicle ~= nil end,
}

condition "too few seats" {
  says = "{target} has too few seats for the wounded",
  fails = "{target} has room for the wounded",
  measure = function(unit, order)
    local vehicle = order.target.vehicle
    return vehicle and unit:to_bring(order.target) - vehicle.free_seats or 0
  end,
  at_least = 1,
  shown_as = "{value} short",
}

local function load_aboard(unit, order)
  local by = { target = order.target.vehicle, of = order.of }
  return { step(unit, "meet", by), step(unit, "load the wounded", by) }
end

task "evacuate casualties" {
  phrase = "evacuate casualties [of {of:unit}] to {target:place}",
  synonyms = { "casevac", "medevac", "evac" },
  in_place = true,
  help = "The nearest men dress each wound, carry the casualty there or put him aboard, the urgent first, and come back. "
    .. "A unit that has no wounded fetches those of the others.",
  units = ON_FOOT,
  needs = { "room aboard" },
  not_needed_if = "wounded away",

  method "as many as fit" {
    when = { "to a vehicle", "too few seats" },
    report = "Loading only those who fit into {target}",
    steps = load_aboard,
  },

  method "aboard" {
    when = { "to a vehicle" },
    steps = load_aboard,
  },

  method "by hand" {
    when = { "way there", "not to a vehicle" },
    act = function(_, order) return carry_wounded { to = order.target } end,
  },
}

condition "not to a vehicle" {
  says = "{target} is not a vehicle",
  fails = "{target} is a vehicle",
  measure = function(_, order) return order.target.vehicle == nil end,
}

condition "seats for the wounded" {
  says = "{target} has room for a casualty",
  fails = "{target} is full",
  measure = function(_, order) return order.target.free_seats > 0 end,
}

task "load the wounded" {
  says = "put the wounded aboard {target}",
  needs = { "serviceable", "seats for the wounded", "within walking distance" },

  method "at its door" { act = function(_, order) return mount { vehicle = order.target, wounded_only = true, pace = "run" } end },
}

condition "ammunition uneven" {
  says = "some of {unit} are short of ammunition while others are not",
  fails = "{unit} has its ammunition evenly shared",
  measure = function(unit) return unit.ammunition_gap end,
  at_least = 0.25,
  shown_as = "{percent} of a load behind",
  because = "A unit fights only as long as the man who runs out first.",
}

local share = method "man to man" { act = function() return share_ammunition {} end }

task "redistribute ammunition" {
  phrase = "redistribute ammunition",
  help = "Even out the rounds, with those of the casualties. A unit that is halted does so unasked in a lull.",
  units = ON_FOOT,
  share,
}

drill "share out the ammunition" {
  doing = "sharing out the ammunition",
  during = AT_A_HALT,
  when = { "a lull", "ammunition uneven" },
  every = "5:00",
  units = ON_FOOT,
  share,
}

condition "supplies there" {
  says = "there is ammunition at {target}",
  fails = "there is no ammunition at {target}",
  measure = function(unit, order) return unit:has_supplies(order.target) end,
}

task "resupply" {
  phrase = "resupply at {target:place}",
  synonyms = { "rearm", "reload" },
  help = "Go to a supply point, or to a vehicle that carries ammunition, and fill up.",
  doing = "resupplying at {target}",
  units = ON_FOOT,
  needs = { "way there", need "supplies there" { wait = "3:00" } },

  method "all together" {
    steps = function(unit, order)
      return { step(unit, "move", { target = order.target, formation = "column" }), step(unit, "draw ammunition", order) }
    end,
  },
}

task "draw ammunition" {
  needs = { "supplies there" },

  method "each his own" { act = function(_, order) return draw_ammunition { at = order.target } end },
}
