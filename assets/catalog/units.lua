-- A shorthand is the function with which a mission makes such a unit, as in: squad "Scouts" { at = "Farm" }

unit_type "commander" {
  shorthand = "commander",
  echelon = "team",
  carries = { "grenades" },
  people = {
    { rank = "Capt", role = "commander", weapon = "rifle" },
  },
}

unit_type "fire team" {
  shorthand = "team",
  echelon = "team",
  carries = { "grenades" },
  people = {
    { rank = "Cpl", role = "team leader", weapon = "rifle" },
    { role = "gunner", weapon = "machine gun" },
    { role = "rifleman", weapon = "rifle", count = 2 },
  },
}

unit_type "rifle squad" {
  shorthand = "squad",
  echelon = "squad",
  carries = { "grenades" },
  people = {
    { rank = "Sgt", role = "squad leader", weapon = "rifle" },
  },
  parts = { "fire team", "fire team" },
}

unit_type "rifle platoon" {
  shorthand = "platoon",
  echelon = "platoon",
  carries = { "grenades" },
  people = {
    { rank = "Lt", role = "platoon leader", weapon = "rifle" },
    { rank = "SSgt", role = "platoon sergeant", weapon = "rifle" },
  },
  parts = { "rifle squad", "rifle squad", "rifle squad" },
}

-- One fighter in eight has a machine gun.
unit_type "cell" {
  shorthand = "cell",
  echelon = "squad",
  training = "fighter",
  people = {
    { rank = "Leader", role = "cell leader", weapon = "rifle" },
  },
  fill = {
    { rank = "Fighter", role = "rifleman", weapon = "rifle", count = 2 },
    { rank = "Fighter", role = "gunner", weapon = "machine gun" },
    { rank = "Fighter", role = "rifleman", weapon = "rifle", count = 5 },
  },
  team_size = 4,
}

unit_type "crowd" {
  shorthand = "crowd",
  echelon = "crowd",
  fill = {
    { rank = "", role = "civilian" },
  },
}
