-- Two platoons hold a hamlet against a stronger enemy. The seed picks the enemy's way in.
local hamlet = map "Ashen Cross" {
  size = { 1000, 700 },
  origin = { lat = 50.31, lon = 5.92 },

  hill { at = { 760, 350 }, radius = 130, height = 8 },
  hill { at = { 70, 590 }, radius = 120, height = 7 },
  trees { { 560, 540 }, { 900, 520 }, { 934, 575 }, { 915, 655 }, { 830, 688 }, { 722, 664 }, { 630, 690 }, { 548, 662 }, { 537, 600 } },
  trees { { 580, 165 }, { 556, 108 }, { 570, 44 }, { 668, 18 }, { 760, 42 }, { 868, 20 }, { 926, 78 }, { 900, 180 } },
  trees { { 18, 60 }, { 74, 32 }, { 128, 58 }, { 136, 118 }, { 88, 152 }, { 30, 128 } },
  stream { { 0, 470 }, { 42, 438 }, { 70, 372 }, { 62, 296 }, { 104, 222 }, { 168, 170 }, { 196, 84 }, { 182, 0 }, width = 3 },
  hedge { { 294, 470 }, { 206, 480 }, { 128, 462 }, { 84, 476 } },
  hedge { { 206, 480 }, { 214, 590 }, { 200, 700 } },
  hedge { { 294, 236 }, { 222, 244 }, { 150, 228 } },
  crops { { 216, 488 }, { 290, 478 }, { 290, 640 }, { 216, 648 }, { 222, 588 } },
  crops { { 190, 176 }, { 214, 92 }, { 290, 84 }, { 290, 228 }, { 222, 236 }, { 160, 220 } },
  road { { 0, 350 }, { 300, 350 }, { 620, 330 }, { 1000, 260 }, width = 6 },
  road { { 300, 0 }, { 300, 700 }, width = 5 },

  building "Inn" { at = { 325, 378 }, size = { 22, 13 }, floors = 2 },
  building "Chapel" { at = { 326, 320 }, size = { 20, 12 }, floors = 2 },
  building "Smithy" { at = { 272, 376 }, size = { 12, 10 } },
  building "Granary" { at = { 190, 322 }, size = { 14, 11 } },
  building { at = { 270, 322 }, size = { 11, 9 } },

  area "Crossroads" { at = { 300, 350 }, radius = 48 },
  point "Rear" { 150, 375 },
  point "Field" { 540, 340 },
  point "North Wood" { 620, 570 },
  point "South Wood" { 630, 135 },
  point "East" { 930, 350 },
}

local main = one_of { "North Wood", "South Wood" }
local edges = { ["North Wood"] = "563 548", ["South Wood"] = "583 158" }

mission "The Defence of Ashen Cross" {
  map = hamlet,
  start = "2026-04-03 15:20",
  time_limit = "20:00",
  weather = { cloud = 0.7, wind_knots = 10, wind_from = 270 },

  course_step = 11,
  teaches = "Site the defence",

  opord = {
    situation = "About eighty regular soldiers are gathering in the East. The village is empty.",
    ground = [[The Inn and the Chapel look over both approaches. From the North Wood or the South Wood he must cross three hundred
      metres of open ground.]],
    weather = "A west wind will carry his smoke back over him.",
    most_likely = "He forms up in one wood, and attacks in two waves with a platoon in support. You cannot know which wood.",
    most_dangerous = "He catches part of the company forward of the village, and destroys it alone.",
    friendly = "Battalion's guns are pulling out behind you.",
    mission = "The company holds the Crossroads until H+20:00, so that Battalion can get its guns away behind it.",
    execution = "Keep something in hand.",
    intent = "He is stopped in the open, and never gets a foothold in the village.",
    fires = "The mortars are on call. Let them catch him in the open.",
    timings = "You have about five minutes.",
    sketch = {
      { label = "Either", from = "East", by = "North Wood", to = { 370, 400 } },
      { label = "Or", from = "East", by = "South Wood", to = { 370, 300 } },
    },
    sustainment = "Twenty-four mortar bombs. There is ammunition in the Granary.",
    command = "A phase can start on a report, as in \"when enemy in NAI North\".",
    enemy = { { at = "North Wood", size = 40, does = "clear Crossroads" }, { at = "South Wood", size = 40, does = "clear Crossroads" } },
  },
  lesson = [[The defender chooses the ground. Put your men behind walls and his in the open, and keep a reserve
    until he has shown where he is going. Going forward to block every approach gives all of that up, and meets his whole force with half of yours.]],

  blue = {
    mortars = { bombs = 24, smoke = 8 },
    supplies = { "Granary" },
    commander { at = "Granary" },
    platoon "1st Platoon" { at = "Rear", squads = 2 },
    platoon "2nd Platoon" { at = "Rear", squads = 2 },
    squad "Reserve" { at = "Rear" },
  },
  red = {
    platoon "First Wave" { at = "East", squads = 3, carries = { "smoke" } },
    platoon "Second Wave" { at = "East", squads = 3, carries = { "smoke" } },
    platoon "Gunners" { at = "East", squads = 2 },
  },

  graphics = {
    named_area "NAI North" { at = { 520, 505 }, radius = 60 },
    named_area "NAI South" { at = { 525, 200 }, radius = 60 },
    target_area "TAI North" { at = { 470, 475 }, radius = 40 },
    target_area "TAI South" { at = { 475, 228 }, radius = 40 },
  },

  red_plan = matrix {
    { "Unit", "Form up", "Attack" },
    { "Starts", "at H+00:00", "when ready or at H+08:00" },
    { "First Wave", "move to " .. main .. " in column", "clear Crossroads" },
    { "Second Wave", "move to " .. main .. " in column", "clear Crossroads" },
    { "Gunners", "move to " .. main .. " in column", "support by fire Crossroads from " .. edges[main] },
  },
  sample_plan = matrix {
    { "Unit", "Occupy", "Fires" },
    { "Starts", "at H+00:00", "when enemy in NAI North or when enemy in NAI South" },
    { "1st Platoon", "defend Inn", "" },
    { "2nd Platoon", "defend Chapel", "" },
    { "Reserve", "move to Smithy", "call for fire on TAI North then call for fire on TAI South then stand in reserve" },
  },
  bad_plan = matrix {
    { "Unit", "Block both woods" },
    { "1st Platoon", "secure North Wood" },
    { "2nd Platoon", "secure South Wood" },
    { "Reserve", "secure Field" },
  },

  objectives = {
    objective "Hold the Crossroads" { holds = "Crossroads" },
    objective "Keep the company fit to fight" { blue_casualties_at_most = 12 },
  },
}
