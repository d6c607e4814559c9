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
  carried_as = "mortar bombs",
  issue = 7,
}

munition "mortar smoke" {
  delivery = "mortar",
  radius = 26,
  lasts = 150,
  handling = 12,
  carried_as = "mortar bombs",
  issue = 5,
}

munition "mortar flare" {
  delivery = "mortar",
  lights = true,
  radius = 300,
  lasts = 45,
  handling = 12,
  carried_as = "mortar bombs",
  issue = 2,
}

munition "artillery shell" {
  delivery = "artillery",
  radius = 40,
  hurts = 0.85,
  damage = 1,
  pierce = 0.3,
  handling = 12,
  safe_distance = 80,
  heard = 4000,
}

munition "artillery smoke" { like = "mortar smoke", delivery = "artillery", radius = 40, lasts = 200 }
munition "artillery flare" { like = "mortar flare", delivery = "artillery", radius = 500, lasts = 90 }

munition "cannon shell" { like = "mortar bomb", delivery = "artillery", radius = 9, safe_distance = 30 }

munition "line charge" {
  delivery = "laid",
  clears = 35,
  radius = 5,
  hurts = 0.8,
  handling = 45,
  fuse = 20,
  safe_distance = 15,
  carried_as = "line charges",
  issue = 1,
}

munition "coil of wire" {
  delivery = "laid",
  forms = "wire",
  radius = 1,
  handling = 240,
  carried_as = "wire",
  issue = 2,
}

munition "mine" {
  delivery = "laid",
  forms = "mines",
  radius = 4,
  hurts = 1,
  damage = 1,
  pierce = 1,
  handling = 300,
  carried_as = "mines",
  issue = 1,
}

munition "drone warhead" {
  delivery = "drone",
  radius = 8,
  hurts = 0.9,
  damage = 1,
  pierce = 0.9,
  safe_distance = 30,
}
