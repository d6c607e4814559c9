-- In and out of a walled compound on a night with no moon.
local quarry = map "Marl Quarry" {
  size = { 900, 600 },
  origin = { lat = 35.42, lon = 14.06 },

  hill { at = { 330, 480 }, radius = 110, height = 9 },
  trees { { 250, 120 }, { 720, 140 }, { 715, 255 }, { 470, 250 }, { 250, 225 } },
  road { { 0, 330 }, { 300, 325 }, { 586, 320 }, width = 6 },
  road { { 510, 321 }, { 530, 420 }, { 860, 520 }, width = 5 },
  wall { { 580, 326 }, { 580, 360 }, { 680, 360 }, { 680, 275 }, { 580, 275 }, { 580, 314 }, height = 2.4 },
  wall { { 592, 302 }, { 592, 338 }, height = 2.4 },

  building "Guardhouse" { at = { 560, 342 }, size = { 20, 12 } },
  building "Headquarters" { at = { 655, 298 }, size = { 16, 11 } },
  building "Cottage" { at = { 470, 305 }, size = { 10, 8 } },
  building "Depot" { at = { 850, 545 }, size = { 16, 10 } },

  point "Start" { 300, 190 },
  point "Gate" { 570, 320 },
  point "Back Wall" { 660, 275 },
  point "Hollow" { 670, 235 },
  area "Rendezvous" { at = { 500, 190 }, radius = 40 },
}

mission "Night Raid at Marl" {
  map = quarry,
  start = "2026-11-09 01:00",
  time_limit = "35:00",
  weather = { cloud = 0.5, wind_knots = 5, wind_from = 90 },

  opord = {
    situation = [[A cell's leaders sleep in the Headquarters, inside a high wall. About fifteen guards with night vision watch the road
      from the Guardhouse, and a few more live in the Cottage among its family, without uniforms. There is no moon.]],
    mission = "1st Platoon clears the Headquarters and is back at the Rendezvous by H+35:00, so that the cell is left without orders.",
    execution = [[This is a raid: the guards need not be fought. A bare eye sees a man at about forty metres, unless he fires.
      The platoon carries charges, so the Gate is not the only way in.]],
    sustainment = "Nobody is left behind. A withdrawal brings the wounded along.",
    command = "Weapons hold until the assault.",
    enemy = { { at = "Guardhouse", size = 15 }, { at = "Headquarters", size = 4 } },
  },
  lesson = [[Night vision is worth most until the first shot, which shows everyone where you are. Keep your weapons on hold,
    come from the side that nobody watches, take only what you came for, and leave.]],

  blue = {
    weapons = "hold",
    commander { at = "Start", carries = { "night vision" } },
    platoon "1st Platoon" { at = "Start", squads = 2, carries = { "night vision", "charges", "smoke" } },
  },
  red = {
    cell "Guards" { at = "Guardhouse", size = one_of { 14, 15, 16 }, carries = { "night vision" } },
    cell "Leaders" { at = "Headquarters", size = one_of { 3, 4 } },
    cell "Lodgers" { at = "Cottage", size = 3, uniform = false },
    cell "Relief" { at = "Depot", size = 8 },
    vehicle "Truck" { type = "truck", at = { 820, 507 }, facing = 250 },
  },
  civilians = { crowd "Family" { at = "Cottage", size = 4 } },

  graphics = {
    route "Route Fox" { "Start", "Rendezvous", { 640, 190 }, "Hollow" },
    phase_line "PL Flint" { { 590, 262 }, { 730, 262 } },
  },

  red_plan = matrix {
    { "Unit", "Sleep", "Alarm" },
    { "Starts", "at H+00:00", "on ALARM" },
    { "Guards", "defend Guardhouse", "" },
    { "Leaders", "hold", "defend Headquarters" },
    { "Lodgers", "defend Cottage", "" },
    { "Relief", "hold", "lift to Gate by Truck then reinforce Headquarters" },
  },
  sample_plan = matrix {
    { "Unit", "Approach", "Breach", "Assault", "Withdraw" },
    { "Starts", "at H+00:00", "when ready", "when ready", "when ready" },
    { "1st Platoon", "move to Hollow along Route Fox in column", "breach Back Wall", "weapons tight then clear Headquarters", "withdraw to Rendezvous" },
  },
  bad_plan = matrix {
    { "Unit", "Up the road", "Assault", "Withdraw" },
    { "1st Platoon", "weapons free then move to Gate in line", "clear Headquarters", "withdraw to Rendezvous" },
  },

  objectives = {
    objective "Clear the Headquarters" { cleared = "Headquarters" },
    objective "Bring everyone back" { unit = "1st Platoon", reaches = "Rendezvous", after = "Clear the Headquarters" },
    objective "Keep the platoon fit to fight" { blue_casualties_at_most = 5 },
    objective "Spare the family" { civilian_casualties_at_most = 1 },
  },

  triggers = {
    trigger { on = "first_contact", delay = "2:00", run = function(game) game:order("red", "go ALARM") end },
  },
}
