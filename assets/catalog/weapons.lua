-- The figures are round game values for generic equipment. docs/lua.md says what each field means.
-- The ranges of the rifle and the machine guns, and the lengths of their bursts, are near those in FM 3-21.8. All other
-- figures are our own.

weapon "rifle" {
  rounds = 210,
  magazine = 30,
  reload = 4,
  range = 500,
  accuracy = 0.7,
  half_range = 130,
  beaten_zone = 8,
  rapid_interval = 0.8,
  slow_interval = 4,
  suppression = 0.4,
  damage = 0.006,
  mesh = "rifle",
  sound = "rifle",
  dis = "2.8.225.2.1.0.0",
}

weapon "machine gun" {
  rounds = 700,
  magazine = 100,
  reload = 9,
  range = 600,
  accuracy = 0.35,
  half_range = 170,
  beaten_zone = 40,
  burst = 4,
  rapid_interval = 1.2,
  slow_interval = 5,
  suppression = 0.3,
  damage = 0.012,
  automatic = true,
  mesh = "machine gun",
  sound = "machine gun",
  dis = "2.8.225.2.2.0.0",
}

weapon "rocket" {
  rounds = 3,
  range = 300,
  speed = 150,
  accuracy = 0.4,
  half_range = 80,
  rapid_interval = 7,
  slow_interval = 10,
  suppression = 0.6,
  damage = 1,
  pierce = 0.9,
  carried_as = "rockets",
  issued_to = "one in a team",
  sound = "cannon",
  dis = "2.2.0.1.0.0.0",
}

weapon "cannon" {
  rounds = 30,
  range = 2000,
  accuracy = 0.35,
  half_range = 600,
  rapid_interval = 7,
  slow_interval = 9,
  suppression = 0.8,
  damage = 1,
  pierce = 1,
  shell = "cannon shell",
  sound = "cannon",
  dis = "2.2.0.2.0.0.0",
}

weapon "medium machine gun" {
  like = "machine gun",
  crew = 2,
  set_up = 10,
  rounds = 1800,
  range = 1000,
  half_range = 260,
  beaten_zone = 60,
  burst = 7,
  rapid_interval = 2,
  slow_interval = 6,
  damage = 0.02,
  dis = "2.8.225.2.3.0.0",
}

weapon "guided missile" {
  crew = 2,
  set_up = 20,
  rounds = 3,
  range = 2000,
  least_range = 65,
  speed = 180,
  accuracy = 0.33,
  half_range = 4000,
  rapid_interval = 30,
  slow_interval = 30,
  suppression = 0.6,
  damage = 1,
  pierce = 1,
  sound = "cannon",
  dis = "2.2.0.1.1.0.0",
}

weapon "autocannon" {
  rounds = 500,
  range = 1500,
  accuracy = 0.4,
  half_range = 350,
  beaten_zone = 20,
  burst = 3,
  rapid_interval = 2,
  slow_interval = 5,
  suppression = 0.55,
  damage = 0.3,
  pierce = 0.15,
  automatic = true,
  mesh = "machine gun",
  sound = "machine gun",
  dis = "2.2.0.2.1.0.0",
}

-- Its speed is over the ground, and low because a bomb goes a long way up.
weapon "mortar" {
  indirect = true,
  crew = 2,
  set_up = 60,
  range = 3500,
  least_range = 70,
  speed = 200,
  rapid_interval = 4,
  slow_interval = 8,
  sound = "cannon",
  dis = "2.9.0.2.2.0.0",
}
