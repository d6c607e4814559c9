-- A merchant ship has been seized at sea. She has no flight deck, so the only way aboard is down a rope.

local strait = map "Halcyon Strait" {
  size = { 4000, 4000 },
  origin = { lat = 12.42, lon = 46.8 },
  water { { 0, 0 }, { 4000, 0 }, { 4000, 4000 }, { 0, 4000 }, sea = true },
}

mission "Boarding the Marisol" {
  map = strait,
  start = "2026-03-09 07:10",
  time_limit = "35:00",
  weather = { cloud = 0.25 },
  sea = { state = 4, waves_from = 40, spread = 50 },

  opord = {
    situation = [[Five to seven armed men have taken the container ship Marisol, and are making for the coast at six knots.
      They hold her Accommodation. The crew are locked in her Forecastle.]],
    mission = "1st Platoon boards and clears Marisol by H+35:00, so that her crew can take her back.",
    execution = [[Resolute closes from astern and keeps station. The gunship Shrike can fire on the Accommodation from abeam.
      Each Kestrel lets a squad down into the Waist. Get everyone aboard before anyone goes aft.]],
    sustainment = "Each helicopter seats eleven. Resolute's deck takes one at a time.",
    command = "The commander stays aboard Resolute. Each phase starts when the one before is done.",
    enemy = { { at = "Marisol/Accommodation", size = 6 } },
  },
  lesson = [[A helicopter with its ropes down cannot move, and over the sea it has nowhere to fall.
    Put fire on whatever overlooks the deck before the first one comes near, and keep it there until the last man is down.]],

  blue = {
    ship "Resolute" { type = "frigate", at = { 700, 300 }, knots = 14, facing = 20 },
    helicopter "Kestrel 1" { at = "Resolute" },
    helicopter "Kestrel 2" { over = "Resolute" },
    helicopter "Shrike" { type = "gunship", over = "Resolute" },
    commander { at = "Resolute" },
    platoon "1st Platoon" { at = "Resolute", squads = 2 },
  },
  red = {
    ship "Marisol" { type = "merchant", at = { 1500, 900 }, knots = 6, facing = 20 },
    cell "Hijackers" { at = "Marisol/Accommodation", size = one_of { 5, 6, 7 } },
  },
  civilians = { crowd "Crew" { at = "Marisol/Forecastle", size = 5 } },

  red_plan = matrix {
    { "Unit", "Hold" },
    { "Hijackers", "defend Marisol/Accommodation" },
  },
  sample_plan = matrix {
    { "Unit", "Board", "Aft", "Forward" },
    { "Starts", "at H+00:00", "when ready", "when ready" },
    { "1st Platoon", "lift to Marisol by Kestrel 1 + Kestrel 2", "clear Marisol/Accommodation", "clear Marisol/Forecastle" },
    { "Shrike", "support by fire Marisol/Accommodation from Marisol", "", "" },
    { "Resolute", "keep station on Marisol 600 metres to port", "", "" },
  },
  bad_plan = matrix {
    { "Unit", "Straight in" },
    { "1st Platoon", "lift to Marisol by Kestrel 1 + Kestrel 2 then clear Marisol" },
  },

  objectives = {
    objective "Clear Marisol" { cleared = "Marisol" },
    objective "Keep the platoon fit to fight" { blue_casualties_at_most = 8 },
    objective "Spare the crew" { civilian_casualties_at_most = 0, optional = true },
  },
}
