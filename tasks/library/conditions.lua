-- Conditions that many tasks share.

condition "combat effective" {
  says = "{unit} is fit to fight",
  measure = function(unit) return unit.fit / unit.size end,
  at_least = 0.5,
  shown_as = "{percent} strength",
  because = "A unit that has lost this many must look after its wounded and cannot also attack.",
}

condition "ammunition to attack" {
  says = "{unit} has the ammunition to attack",
  fails = "{unit} has too little ammunition to attack",
  measure = function(unit) return unit.fit == 0 and 1 or unit.armed / unit.fit end,
  at_least = 0.5,
  shown_as = "{percent} of the fit have any",
  because = "A man with an empty magazine is only a target.",
}

condition "rounds left" {
  says = "{unit} has ammunition",
  fails = "{unit} has no ammunition",
  measure = function(unit) return unit.armed > 0 or unit.fit == 0 end,
  because = "Whoever counts on our fire must know that there will be none.",
}

condition "way there" {
  says = "there is a way to {target}",
  fails = "there is no way to {target} on foot",
  measure = function(unit, order) return unit:can_reach(order.target) end,
}

condition "two squads fit" {
  says = "{unit} has two squads fit to fight",
  fails = "{unit} has too few squads with the men and the ammunition to fight",
  measure = function(unit)
    local fit = 0
    for _, squad in ipairs(unit:parts "squad") do
      if squad.armed / squad.size > 0.5 then fit = fit + 1 end
    end
    return fit
  end,
  at_least = 2,
  shown_as = "{value} fit",
  because = "A unit splits only if each part can fight alone.",
}

condition "has rooms" {
  says = "{target} has rooms to fight from",
  fails = "{target} has no rooms to fight from",
  measure = function(unit, order) return #unit:buildings_in(order.target) > 0 end,
  because = "Walls stop bullets, and open ground does not.",
}
