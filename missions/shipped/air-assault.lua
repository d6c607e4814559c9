-- Two platoons, three helicopters and a river with no bridge.
local valley = map "Skarn Valley" {
  size = { 1900, 1100 },
  origin = { lat = 42.61, lon = 21.12 },

  water { { 520, 0 }, { 580, 0 }, { 640, 520 }, { 560, 1100 }, { 500, 1100 }, { 575, 520 } },
  hill { at = { 1290, 790 }, radius = 170, height = 22 },
  hill { at = { 1180, 640 }, radius = 120, height = 12 },
  trees { { 1400, 700 }, { 1620, 690 }, { 1640, 600 }, { 1560, 575 }, { 1420, 620 } },
  trees { { 760, 120 }, { 930, 100 }, { 950, 260 }, { 790, 290 } },
  road { { 1900, 300 }, { 1720, 400 }, { 1520, 470 }, width = 5 },
  road { { 60, 520 }, { 330, 520 }, width = 18 },

  building "Relay Station" { at = { 1500, 490 }, size = { 24, 14 }, floors = 2 },
  building "Barracks" { at = { 1760, 350 }, size = { 20, 10 } },
  building "Hangar" { at = { 110, 600 }, size = { 30, 20 } },

  area "PZ Home" { at = { 240, 570 }, radius = 60 },
  area "LZ Hawk" { at = { 1230, 990 }, radius = 60 },
  area "LZ Crow" { at = { 1385, 425 }, radius = 45 },
  point "Spur" { 1370, 640 },
  point "Copse" { 1540, 605 },
  point "Cutting" { 1640, 590 },
}

mission "Air Assault at Skarn" {
  map = valley,
  start = "2026-08-11 06:30",
  time_limit = "40:00",
  weather = { cloud = 0.3, wind_knots = 8, wind_from = 250 },

  opord = {
    situation = [[About fourteen fighters with rockets hold the Relay Station, and more are in the Barracks. The river has no bridge.
      LZ Crow is a field at the station's door. LZ Hawk is behind the hill, ten minutes' walk away.]],
    mission = "The company clears the Relay Station by H+40:00, so that the enemy cannot warn the valley.",
    execution = [[Three helicopters lift one platoon at a time. Choose the landing zone, and the way in to it. Get both platoons
      on the ground before either is in a fight. The Spur overlooks the station, and the Copse comes close to it.]],
    sustainment = "Each helicopter seats eleven. Battalion cannot replace one that is lost.",
    command = "The commander stays at PZ Home. Each phase starts when the one before is done.",
    enemy = { { at = "Relay Station", size = 14 }, { at = "Barracks", size = 6 } },
  },
  lesson = [[A helicopter is at its weakest in the last minute of its flight, and a force is at its weakest between lifts.
    Land where the enemy can neither see nor shoot, gather your strength, and walk.]],

  blue = {
    commander { at = { 150, 570 } },
    platoon "1st Platoon" { at = { 200, 500 }, squads = 3, carries = { "smoke" } },
    platoon "2nd Platoon" { at = { 270, 490 }, squads = 3, carries = { "smoke" } },
    helicopter "Kestrel 1" { at = { 200, 570 }, facing = 90 },
    helicopter "Kestrel 2" { at = { 240, 570 }, facing = 90 },
    helicopter "Kestrel 3" { at = { 280, 570 }, facing = 90 },
  },
  red = {
    cell "Garrison" { at = "Relay Station", size = one_of { 13, 14, 15 }, carries = { "rockets" } },
    cell "Relief" { at = "Barracks", size = one_of { 5, 6, 7 } },
  },

  graphics = {
    route "Route Teal" { "PZ Home", { 700, 960 }, "LZ Hawk" },
    named_area "NAI Road" { at = { 1640, 428 }, radius = 50 },
  },

  red_plan = matrix {
    { "Unit", "Hold" },
    { "Garrison", "defend Relay Station" },
    { "Relief", "stand in reserve" },
  },
  sample_plan = matrix {
    { "Unit", "First lift", "Second lift", "Close up", "Assault" },
    { "Starts", "at H+00:00", "when ready", "when ready", "when ready" },
    { "1st Platoon", "lift to LZ Hawk along Route Teal by Kestrel 1 + Kestrel 2 + Kestrel 3", "secure LZ Hawk",
      "support by fire Relay Station from Spur", "" },
    { "2nd Platoon", "", "lift to LZ Hawk along Route Teal by Kestrel 1 + Kestrel 2 + Kestrel 3", "move to Copse in column", "clear Relay Station" },
  },
  bad_plan = matrix {
    { "Unit", "Straight in" },
    { "1st Platoon", "lift to LZ Crow by Kestrel 1 + Kestrel 2 + Kestrel 3 then clear Relay Station" },
    { "2nd Platoon", "lift to LZ Crow by Kestrel 1 + Kestrel 2 + Kestrel 3 then clear Relay Station" },
  },

  objectives = {
    objective "Clear the Relay Station" { cleared = "Relay Station" },
    objective "Keep the company fit to fight" { blue_casualties_at_most = 12 },
  },
}
