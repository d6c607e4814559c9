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

unit_type "gun team" {
  echelon = "team",
  arm = "weapons",
  people = {
    { rank = "Cpl", role = "gun commander", weapon = "rifle" },
    { role = "gunner", weapon = "medium machine gun" },
    { role = "assistant gunner", weapon = "rifle" },
  },
}

unit_type "missile team" {
  echelon = "team",
  arm = "weapons",
  people = {
    { rank = "Cpl", role = "missile gunner", weapon = "rifle", heavy_weapon = "guided missile", sensors = { "thermal sight" } },
    { role = "loader", weapon = "rifle" },
  },
}

unit_type "weapons squad" {
  echelon = "squad",
  arm = "weapons",
  people = {
    { rank = "Sgt", role = "squad leader", weapon = "rifle", sensors = { "binoculars" } },
  },
  parts = { "gun team", "gun team", "missile team", "missile team" },
}

unit_type "mortar team" {
  echelon = "team",
  arm = "mortars",
  carries = { "mortar bombs" },
  people = {
    { rank = "Cpl", role = "mortarman", weapon = "rifle", heavy_weapon = "mortar" },
    { role = "loader", weapon = "rifle", count = 2 },
  },
}

unit_type "mortar section" {
  echelon = "squad",
  arm = "mortars",
  people = {
    { rank = "Sgt", role = "section leader", weapon = "rifle" },
  },
  parts = { "mortar team", "mortar team" },
}

unit_type "engineer team" {
  echelon = "team",
  arm = "engineers",
  carries = { "grenades", "charges", "line charges", "wire", "mines" },
  people = {
    { rank = "Cpl", role = "team leader", weapon = "rifle", trade = "engineer" },
    { role = "sapper", weapon = "rifle", trade = "engineer", count = 3 },
  },
}

unit_type "engineer squad" {
  echelon = "squad",
  arm = "engineers",
  people = {
    { rank = "Sgt", role = "squad leader", weapon = "rifle", trade = "engineer" },
  },
  parts = { "engineer team", "engineer team" },
}

unit_type "scout team" {
  echelon = "team",
  arm = "scouts",
  carries = { "smoke" },
  people = {
    { rank = "Sgt", role = "team leader", weapon = "rifle", sensors = { "thermal sight", "binoculars" } },
    { role = "scout", weapon = "rifle", sensors = { "night vision" }, count = 3 },
  },
}

unit_type "medical team" {
  echelon = "team",
  arm = "medics",
  people = {
    { rank = "Sgt", role = "medic", weapon = "rifle", trade = "medic" },
    { role = "medic", weapon = "rifle", trade = "medic", count = 3 },
  },
}

unit_type "company headquarters" {
  echelon = "team",
  arm = "headquarters",
  carries = { "smoke" },
  people = {
    { rank = "Lt", role = "second in command", weapon = "rifle" },
    { rank = "WO", role = "sergeant major", weapon = "rifle" },
    { rank = "Sgt", role = "forward observer", weapon = "rifle", sensors = { "thermal sight", "binoculars" } },
    { role = "signaller", weapon = "rifle" },
    { rank = "Cpl", role = "medic", weapon = "rifle", trade = "medic" },
  },
}

-- Each squad fits into one fighting vehicle. The fourth is for the platoon's leaders.
unit_type "mechanised platoon" {
  like = "rifle platoon",
  arm = "mechanised",
  carries = { "grenades", "rockets" },
  vehicles = { "fighting vehicle", "fighting vehicle", "fighting vehicle", "fighting vehicle" },
}

unit_type "tank platoon" {
  echelon = "platoon",
  arm = "armour",
  vehicles = { "tank", "tank", "tank", "tank" },
}
