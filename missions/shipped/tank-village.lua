-- Tanks and infantry take a village whose defenders have rockets. The seed picks the houses that they hold.
local vale = map "Marlow End" {
  size = { 1000, 850 },
  origin = { lat = 51.08, lon = 10.62 },

  elevation {
    spacing = 100,
    { 3.7, 5.5, 9, 11.2, 12.4, 10.3, 8.5, 4.4, 1.4, 0.3, 1.7 },
    { 7.6, 6.6, 7.2, 6.9, 5.9, 6, 5.2, 3.3, 2, 1.7, 1 },
    { 6.7, 4.6, 2.9, 1.9, 2.2, 2.2, 2.8, 2.1, 1.6, 1.3, 3.6 },
    { 5.3, 3.3, 1.5, 0.8, 0, 0, 0, 0, 2, 2.1, 2 },
    { 3.2, 2.1, 0.1, 0.7, 0, 0, 0, 0, 0, 0, 2.2 },
    { 4.7, 3.1, 2.2, 1.1, 0, 0, 0, 0, 0, 0, 1.8 },
    { 7.3, 6.2, 3.2, 1.8, 0, 0, 0, 0, 0, 0, 0.7 },
    { 10.3, 10.8, 5.7, 2, 0, 0, 0, 0, 2.5, 1.9, 0.9 },
    { 11.9, 11.8, 5.7, 1.8, 0.8, 1, 2.1, 2.2, 3.3, 3.5, 4.3 },
    { 11.1, 8.9, 5.4, 1.7, 0.3, 1.3, 1.7, 3.4, 6.2, 7.7, 8.7 },
  },
  hill { at = { 405, 355 }, radius = 120, height = 4 },
  hill { at = { 190, 690 }, radius = 170, height = 13 },
  hill { at = { 880, 740 }, radius = 160, height = 11 },
  hill { at = { 850, 130 }, radius = 140, height = 8 },
  trees "Spinney" {
    { 440, 140 }, { 540, 115 }, { 650, 160 }, { 705, 250 }, { 690, 350 }, { 645, 420 }, { 615, 468 }, { 575, 470 }, { 552, 430 },
    { 575, 340 }, { 545, 255 }, { 455, 215 },
  },
  trees { { 215, 150 }, { 290, 135 }, { 345, 165 }, { 335, 205 }, { 260, 215 }, { 210, 190 } },
  trees { { 110, 660 }, { 185, 630 }, { 255, 675 }, { 245, 750 }, { 160, 775 }, { 105, 725 } },
  crops { { 90, 390 }, { 200, 375 }, { 265, 430 }, { 250, 525 }, { 140, 545 }, { 80, 480 } },
  crops { { 640, 690 }, { 730, 660 }, { 790, 720 }, { 760, 800 }, { 660, 790 } },
  marsh { { 830, 400 }, { 890, 370 }, { 945, 420 }, { 925, 495 }, { 855, 490 } },
  stream "Marl Brook" { { 1000, 640 }, { 920, 570 }, { 885, 450 }, { 830, 350 }, { 790, 240 }, { 720, 130 }, { 735, 0 } },
  hedge { { 70, 375 }, { 205, 358 }, { 280, 425 }, { 268, 540 }, gates = { { 140, 366 } } },
  hedge { { 360, 690 }, { 440, 720 }, { 520, 705 }, { 625, 675 }, { 640, 805 }, gates = { { 400, 705 } } },
  road "High Street" {
    { 370, 0 }, { 385, 130 }, { 430, 260 }, { 480, 390 }, { 545, 520 }, { 560, 610 }, { 575, 720 }, { 560, 850 },
    width = 6,
  },
  road { { 0, 590 }, { 150, 575 }, { 330, 600 }, { 555, 582 }, { 720, 600 }, { 860, 560 }, { 1000, 570 }, width = 4 },

  building "Inn" { at = { 530, 562 }, size = { 15, 10 }, floors = 2, facing = 8 },
  building "Forge" { at = { 578, 562 }, size = { 12, 9 }, facing = 8 },
  building "Manse" { at = { 504, 566 }, size = { 12, 10 }, floors = 2, facing = 5 },
  building "Dairy" { at = { 602, 566 }, size = { 13, 9 }, facing = 5 },
  building "Lodge" { at = { 410, 50 }, size = { 11, 8 }, facing = 7 },

  village "Marlow" { at = { 553, 568 }, radius = 60 },
  point "Assembly" { 480, 170 },
  point "Rise" { 420, 375 },
  point "Spinney End" { 588, 425 },
  point "Corner" { 622, 452 },
  point "Signpost" { 515, 460 },
  point "Square" { 553, 566 },
  point "West Field" { 400, 540 },
}

local houses = one_of { { "Dairy", "Inn" }, { "Forge", "Inn" }, { "Forge", "Manse" } }

mission "Tanks at Marlow" {
  map = vale,
  start = "2026-08-26 10:10",
  time_limit = "35:00",
  course_step = 9,
  teaches = "Armour needs infantry",
  weather = { cloud = 0.4, wind_knots = 7, wind_from = 280 },

  opord = {
    situation = "Two squads with machine guns and rockets hold Marlow. We do not know which houses. The people have left.",
    ground = [[Marlow is a row of four stone houses by the Square. The fields on both sides of High Street are open and firm.
      The Spinney runs up the east side of the street, and is too thick for vehicles.]],
    weather = "Dry and bright. The going is good for tracks.",
    most_likely = "He stays indoors, fires on men in the fields, and keeps his rockets for a close shot.",
    most_dangerous = "He lets the tanks in among the houses, kills them from the side, and then turns on our infantry.",
    friendly = "A platoon of four tanks is under your command. The battalion follows up High Street.",
    mission = "The company clears Marlow by H+35:00, so that the battalion can use High Street.",
    execution = [[His rockets are good to about 160 m. A tank's gun reaches across the whole map, but its crew sees little
      close in.]],
    intent = "I want every house cleared and the Square ours.",
    fires = "No mortars or artillery. The tanks' guns are your heavy fire.",
    timings = "H-hour is 1010. The tanks could be in the Square in two minutes, and men on foot in about six.",
    sustainment = "The infantry have grenades for the houses. No tank can be recovered or replaced today.",
    command = "The commander is at the Assembly. The Tanks are on the company's net.",
    sketch = {
      { label = "Most likely: fire on the fields", from = "Marlow", to = "Signpost", side = "red" },
      { label = "Most dangerous", from = "Marlow", to = "Spinney End", side = "red" },
      { label = "Our attack", from = "Assembly", to = { 520, 390 }, side = "blue" },
    },
    enemy = { { at = "Marlow", size = 18 } },
  },
  lesson = [[Among houses a tank is nearly blind, and any window may hide a rocket. Keep the tanks back where their guns reach and
    his rockets do not, and let them shoot the infantry in. Each arm is there to kill what would kill the other.]],

  blue = {
    commander { at = "Assembly" },
    unit "Tanks" { type = "tank platoon", at = { 300, 90 } },
    platoon "1st Platoon" { at = { 630, 310 }, squads = 3, carries = { "grenades" } },
    platoon "2nd Platoon" { at = { 620, 265 }, squads = 2, carries = { "grenades" } },
  },
  red = {
    squad "First Post" { at = houses[1], carries = { "grenades", "rockets" } },
    squad "Second Post" { at = houses[2], carries = { "grenades", "rockets" } },
  },

  red_plan = matrix {
    { "Unit", "Hold" },
    { "First Post", "defend " .. houses[1] .. " facing south" },
    { "Second Post", "defend " .. houses[2] .. " facing south" },
  },
  sample_plan = matrix {
    { "Unit", "Approach", "Fire", "Assault" },
    { "Starts", "at H+00:00", "when ready", "when ready" },
    { "Tanks", "", "support by fire Marlow from Rise", "" },
    { "1st Platoon", "move to Spinney End in column", "wait 4:00", "clear Marlow" },
    { "2nd Platoon", "move to Spinney End in column", "support by fire Marlow from Corner", "" },
  },
  bad_plan = matrix {
    { "Unit", "Charge", "Mop up" },
    { "Starts", "at H+00:00", "when ready" },
    { "Tanks", "drive to Square", "" },
    { "1st Platoon", "move to Spinney End in column", "clear Marlow" },
    { "2nd Platoon", "move to Spinney End in column", "clear Marlow" },
  },

  objectives = { objective "Clear Marlow" { cleared = "Marlow" } },
}
