-- The first release's recordings number the vehicles in this order, so a new one goes after the gunship.
-- The first of each kind is the one that a mission gets if it names no type.

platform "truck" {
  speed = 13,
  off_road = 0.35,
  seats = 16,
  nose = 3.5,
  tail = 3.5,
  half_width = 1.15,
  mesh = "truck",
  dis = "1.1.222.7.0.0.0",
  dis_blue = "1.1.225.7.0.0.0",
}

platform "carrier" {
  speed = 14,
  off_road = 0.5,
  toughness = 1.2,
  armoured = true,
  seats = 10,
  nose = 3.2,
  tail = 3.2,
  half_width = 1.15,
  gun = "machine gun",
  mesh = "carrier",
  dis = "1.1.222.2.0.0.0",
  dis_blue = "1.1.225.2.0.0.0",
}

platform "tank" {
  speed = 12,
  off_road = 0.65,
  tracked = true,
  toughness = 1.4,
  front_armour = 3,
  proof_against = 0.2,
  armoured = true,
  nose = 3.6,
  tail = 3.6,
  half_width = 1.7,
  gun = "machine gun",
  heavy_weapon = "cannon",
  mesh = "tank",
  dis = "1.1.222.1.0.0.0",
  dis_blue = "1.1.225.1.0.0.0",
}

platform "transport" {
  kind = "helicopter",
  speed = 45,
  seats = 11,
  nose = 5,
  tail = 10.5,
  half_width = 1.1,
  rotor = 8,
  mesh = "helicopter",
  dis = "1.2.222.21.0.0.0",
  dis_blue = "1.2.225.21.0.0.0",
}

platform "gunship" {
  like = "transport",
  speed = 50,
  toughness = 1.5,
  seats = 0,
  half_width = 0.9,
  rotor = 7,
  gun = "machine gun",
  heavy_weapon = "rocket",
  heavy_loads = 4,
  dis = "1.2.222.20.0.0.0",
  dis_blue = "1.2.225.20.0.0.0",
}

platform "fighting vehicle" {
  like = "carrier",
  off_road = 0.65,
  tracked = true,
  toughness = 1.1,
  front_armour = 1.6,
  seats = 9,
  gun = "autocannon",
  heavy_weapon = "guided missile",
  sensors = { "thermal sight" },
  dis = "1.1.222.2.1.0.0",
  dis_blue = "1.1.225.2.1.0.0",
}

platform "ambulance" { like = "truck", seats = 6, nose = 2.8, tail = 2.8 }

platform "quadcopter" {
  kind = "drone",
  speed = 15,
  height = 100,
  endurance = "30 min",
  batteries = 3,
  link = 3000,
  toughness = 0.01,
  nose = 0.4,
  tail = 0.4,
  half_width = 0.4,
  sensors = { "drone camera" },
  mesh = "drone",
  dis = "1.2.0.50.0.0.0",
}

platform "one-way drone" {
  like = "quadcopter",
  speed = 28,
  height = 60,
  endurance = "10 min",
  batteries = 1,
  warhead = "drone warhead",
  dis = "1.2.0.50.1.0.0",
}

platform "frigate" {
  kind = "ship",
  hull = "frigate",
  nose = 62,
  tail = 62,
  half_width = 7.5,
  dis = "1.3.225.6.0.0.0",
}

platform "supply" {
  kind = "ship",
  hull = "supply",
  nose = 85,
  tail = 85,
  half_width = 11.5,
  dis = "1.3.225.16.0.0.0",
}

platform "merchant" {
  kind = "ship",
  hull = "merchant",
  nose = 70,
  tail = 70,
  half_width = 10.5,
  dis = "1.3.0.17.0.0.0",
}

-- Only other simulators have the rest. They are shown, but nobody sights them, fires on them or rides in them.

platform "aircraft" { kind = "other", nose = 6, tail = 6, half_width = 1, dis = "1.2.0.0.0.0.0" }
platform "vessel" { kind = "other", nose = 20, tail = 20, half_width = 4, dis = "1.3.0.0.0.0.0" }
platform "munition" { kind = "other", nose = 0.8, tail = 0.8, half_width = 0.15, dis = "2.0.0.0.0.0.0" }
platform "object" { kind = "other", nose = 1, tail = 1, half_width = 1, dis = "0.0.0.0.0.0.0" }
