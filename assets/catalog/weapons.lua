-- The figures are game values, and not data about real equipment. docs/lua.md says what each field means.

weapon "rifle" {
  rounds = 210,
  range = 280,
  accuracy = 0.7,
  half_range = 45,
  rapid_interval = 0.8,
  slow_interval = 4,
  suppression = 0.16,
  damage = 0.04,
  mesh = "rifle",
  sound = "rifle",
  dis = "2.8.225.2.1.0.0",
}

weapon "machine gun" {
  rounds = 700,
  range = 400,
  accuracy = 0.35,
  half_range = 60,
  burst = 4,
  rapid_interval = 1.2,
  slow_interval = 5,
  suppression = 0.13,
  damage = 0.07,
  automatic = true,
  mesh = "machine gun",
  sound = "machine gun",
  dis = "2.8.225.2.2.0.0",
}

weapon "rocket" {
  rounds = 3,
  range = 220,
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
  range = 700,
  accuracy = 0.35,
  half_range = 300,
  rapid_interval = 7,
  slow_interval = 9,
  suppression = 0.8,
  damage = 1,
  pierce = 1,
  sound = "cannon",
  dis = "2.2.0.2.0.0.0",
}
