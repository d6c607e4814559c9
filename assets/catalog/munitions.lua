-- The first munition of each use is the one that anyone has unless he carries another.

munition "grenade" {
  delivery = "thrown",
  radius = 7,
  hurts = 0.9,
  fuse = 3,
  handling = 2,
  safe_distance = 12,
  heard = 400,
  carried_as = "grenades",
  issue = 2,
}

munition "smoke grenade" {
  delivery = "thrown",
  radius = 11,
  lasts = 75,
  fuse = 3,
  handling = 2,
  heard = 400,
  carried_as = "smoke",
  issued_to = "leaders",
  issue = 2,
}

munition "charge" {
  delivery = "laid",
  radius = 2,
  hurts = 1,
  fuse = 12,
  handling = 10,
  safe_distance = 8,
  carried_as = "charges",
  issued_to = "leaders",
  issue = 2,
}

munition "mortar bomb" {
  delivery = "mortar",
  radius = 22,
  hurts = 0.8,
  handling = 12,
  safe_distance = 40,
}

munition "mortar smoke" {
  delivery = "mortar",
  radius = 26,
  lasts = 150,
  handling = 12,
}
