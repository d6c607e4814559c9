-- A company delays a far stronger enemy on the road to a bridge. The seed picks the side that he comes by.
local valley = map "Withy Bridge" {
  size = { 1300, 800 },
  origin = { lat = 49.86, lon = 6.21 },

  elevation {
    spacing = 100,
    { 2.2, 0, 0, 2, 3.5, 2.8, 3.8, 3.9, 8, 8.1, 8.7, 8, 5.2, 3.9 },
    { 1, 0, 0, 2.5, 5.3, 3.2, 3.7, 3.6, 4.9, 5.8, 3.8, 3.5, 3.2, 2.6 },
    { 1, 0, 0, 3.9, 3.2, 3.2, 2.4, 2.4, 2.7, 2.7, 0, 0, 0, 0.9 },
    { 1.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1.2 },
    { 2.3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3.1 },
    { 1.8, 0, 0, 0, 0, 0, 0, 0, -0, 0, 0, 0, 0, 4.1 },
    { 1.2, 0, 0, 2, 2.3, 2, 1.4, 0.8, 1.1, 1.8, 0, 0, 0, 4.2 },
    { 0.6, 0, 0, 2, 5, 5.7, 4.7, 5.3, 2.9, 2.7, 2.8, 3, 4.1, 6.1 },
    { 0.7, 0, 0, 1.8, 5.4, 11.6, 10.3, 9.1, 8.3, 5.2, 4.9, 4.8, 5.9, 7.4 },
  },
  hill { at = { 830, 420 }, radius = 130, height = 8 },
  hill { at = { 1240, 400 }, radius = 140, height = 12 },
  hill { at = { 560, 700 }, radius = 150, height = 10 },
  hill { at = { 620, 90 }, radius = 140, height = 8 },
  water "River Withy" {
    { 150, 800 }, { 120, 700 }, { 138, 590 }, { 172, 490 }, { 165, 400 }, { 130, 300 }, { 142, 170 }, { 190, 70 }, { 185, 0 },
    { 205, 0 }, { 211, 74 }, { 162, 175 }, { 151, 297 }, { 185, 396 }, { 193, 492 }, { 158, 594 }, { 141, 698 }, { 171, 800 },
  },
  stream "Cress Brook" { { 520, 0 }, { 470, 80 }, { 390, 120 }, { 320, 105 }, { 250, 150 }, { 165, 180 } },
  marsh { { 165, 600 }, { 215, 560 }, { 270, 600 }, { 262, 680 }, { 200, 720 }, { 150, 700 } },
  trees "Hanger Copse" {
    { 815, 360 }, { 838, 350 }, { 855, 372 }, { 860, 410 }, { 853, 448 }, { 832, 462 }, { 812, 445 }, { 808, 400 },
  },
  trees "North Wood" { { 1080, 560 }, { 1140, 520 }, { 1230, 535 }, { 1295, 590 }, { 1280, 720 }, { 1170, 745 }, { 1090, 670 } },
  trees "South Wood" { { 1085, 240 }, { 1100, 130 }, { 1180, 70 }, { 1285, 95 }, { 1295, 220 }, { 1225, 285 }, { 1140, 290 } },
  trees "Orchard" {
    { 528, 440 }, { 532, 478 }, { 500, 505 }, { 455, 495 }, { 432, 450 }, { 440, 395 }, { 428, 345 }, { 455, 305 }, { 492, 312 },
    { 505, 360 }, { 512, 410 },
  },
  trees { { 500, 690 }, { 560, 660 }, { 630, 690 }, { 625, 755 }, { 545, 775 } },
  trees { { 20, 250 }, { 85, 235 }, { 110, 310 }, { 90, 370 }, { 25, 355 } },
  crops { { 600, 165 }, { 720, 140 }, { 780, 200 }, { 740, 265 }, { 625, 275 } },
  crops { { 690, 580 }, { 800, 570 }, { 850, 650 }, { 800, 730 }, { 700, 700 } },
  hedge { { 585, 150 }, { 605, 285 }, { 745, 280 }, gates = { { 595, 215 } } },
  hedge { { 670, 720 }, { 675, 570 }, { 800, 555 }, gates = { { 672, 640 } } },
  hedge { { 300, 520 }, { 370, 560 }, { 400, 650 }, { 380, 760 }, gates = { { 385, 605 } } },
  road "Withy Road" {
    { 0, 430 }, { 120, 405 }, { 230, 398 }, { 330, 382 }, { 415, 345 }, { 468, 340 }, { 495, 385 }, { 520, 400 }, { 660, 385 },
    { 790, 312 }, { 930, 340 }, { 1080, 390 }, { 1170, 330 }, { 1300, 310 },
    width = 6,
  },
  road { { 520, 400 }, { 505, 300 }, { 540, 190 }, { 560, 0 }, width = 4 },

  building "Hatch Farm" { at = { 548, 418 }, size = { 12, 20 }, floors = 2, facing = 5 },
  building "Barn" { at = { 545, 372 }, size = { 11, 20 }, facing = 5 },
  building "Mill" { at = { 218, 422 }, size = { 13, 22 }, floors = 2 },
  building "Toll House" { at = { 214, 374 }, size = { 12, 18 }, floors = 2 },
  building { at = { 85, 440 }, size = { 12, 9 }, facing = 10 },

  area "Hatch" { at = { 540, 398 }, radius = 50 },
  area "Bridge" { at = { 200, 399 }, radius = 42 },
  point "Copse Edge" { 856, 410 },
  point "Crossways" { 660, 385 },
  point "Open Field" { 970, 430 },
  point "Meadow" { 340, 450 },
  point "West Bank" { 70, 400 },
}

local way = one_of {
  { van = { 1105, 580 }, main = { 1130, 570 }, rear = { 1150, 590 }, post = "1060 450" },
  { van = { 1105, 235 }, main = { 1135, 255 }, rear = { 1150, 230 }, post = "1070 385" },
}

mission "The Road to Withy Bridge" {
  map = valley,
  start = "2026-10-08 14:30",
  time_limit = "25:00",
  course_step = 12,
  teaches = "Units break",
  weather = { cloud = 0.8, wind_knots = 6, wind_from = 290 },

  opord = {
    situation = "A company of over twice our number, with mortars and a fighting vehicle, is in North Wood or South Wood.",
    ground = [[Withy Road runs past Hanger Copse and through Hatch to the Bridge, with open fields in front of each.
      The Orchard screens the back of Hatch. The River Withy cannot be forded. The Mill and the Toll House are of stone.]],
    weather = "Overcast and dry, with good light all afternoon.",
    most_likely = "He forms up in one of the woods, shells Hanger Copse and assaults it, and then goes on down Withy Road.",
    most_dangerous = "He pins us in Hanger Copse, overruns us there, and finds nobody between him and the Bridge.",
    friendly = "The battalion is pulling back over the Bridge, and its aid post is still loading at Hatch. No help is coming.",
    mission = "The company delays the enemy east of the River Withy until H+25:00, so that the battalion can get clear.",
    execution = "Keep him out of Hatch until Battalion releases you. Be ready then to hold the Bridge for the rest of the time.",
    intent = "I want time, and not ground. At the end the Bridge must be ours, with a company on it that can still fight.",
    fires = "None, and nothing that will stop armour. The battalion's mortars are on the road.",
    timings = "Expect his scouts at once, and his mortars from about H+04:30. The aid post should be away by H+10:00.",
    sustainment = "There is ammunition in the Mill. Bring your wounded back with you.",
    command = "The commander is on the West Bank. Listen for Battalion's word to leave Hatch.",
    sketch = {
      { label = "Most likely", from = "North Wood", by = "Hanger Copse", to = "Hatch", side = "red" },
      { label = "Most dangerous", from = "South Wood", by = "Hanger Copse", to = "Bridge", side = "red" },
      { label = "Our delay", from = "Crossways", to = "Bridge", side = "blue" },
    },
    enemy = {
      { at = "North Wood", size = 44, does = "assault Bridge" },
      { at = "South Wood", size = 44, does = "assault Bridge" },
    },
  },
  lesson = [[Men who are shelled, pinned and outnumbered break long before they are all hit, and then they hold nothing.
    Make him deploy, leave while you can still move, and make him do it all again. Ground is what you pay for time with.]],

  blue = {
    supplies = { "Mill" },
    commander { at = "West Bank" },
    platoon "1st Platoon" { at = { 825, 420 }, squads = 2 },
    platoon "2nd Platoon" { at = { 700, 385 }, squads = 2 },
  },
  red = {
    battery "Mortars" { type = "mortars", rounds = 100 },
    team "Observers" { at = way.rear },
    squad "Point" { at = way.van },
    platoon "Vanguard" { at = way.main, squads = 4, carries = { "grenades" } },
    platoon "Main Body" { at = way.rear, squads = 4, carries = { "grenades" } },
    vehicle "Gun Car" { type = "fighting vehicle", at = { 1285, 312 }, facing = 270, reinforcement = true },
  },

  red_plan = matrix {
    { "Unit", "Probe", "Shell", "Copse", "Hatch", "Bridge" },
    { "Starts", "at H+00:00", "at H+04:30", "at H+05:00", "at H+12:00", "at H+17:30" },
    { "Point", "move to Hatch", "", "", "", "" },
    { "Observers", "plan target Hanger Copse then plan target Hatch", "fire 60 rounds on Hanger Copse", "",
      "fire 40 rounds on Hatch", "" },
    { "Gun Car", "", "drive to " .. way.post, "", "support by fire Hatch from 770 320",
      "support by fire Bridge from 412 346" },
    { "Vanguard", "", "", "assault Hanger Copse", "assault Hatch", "clear Bridge" },
    { "Main Body", "", "", "assault Hanger Copse", "assault Hatch", "clear Bridge" },
  },
  sample_plan = matrix {
    { "Unit", "Copse", "Hatch", "Bridge" },
    { "Starts", "at H+00:00", "at H+03:30", "at H+10:00" },
    { "1st Platoon", "defend Hanger Copse facing east", "withdraw to Mill then defend Mill facing east", "" },
    { "2nd Platoon", "defend Hatch facing east", "", "withdraw to Toll House then defend Toll House facing east" },
  },
  bad_plan = matrix {
    { "Unit", "Stand" },
    { "1st Platoon", "block Hanger Copse" },
    { "2nd Platoon", "block Hanger Copse" },
  },

  objectives = {
    objective "Keep him out of Hatch" { holds = "Hatch" },
    objective "Hold the Bridge" { holds = "Bridge", on_order = true },
  },
  triggers = {
    trigger { at = "4:15", run = function(game) game:reinforce("Gun Car") end },
    trigger {
      at = "10:00",
      run = function(game)
        game:change_task {
          from = "Battalion",
          text = "The aid post is away. Give up Hatch when you must, and hold the Bridge until H+25:00.",
          assign = "Hold the Bridge",
          cancel = "Keep him out of Hatch",
        }
      end,
    },
  },
}
