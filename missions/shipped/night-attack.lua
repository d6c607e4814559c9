-- A company with thermal sights attacks a farm on a moonless night. The seed picks where the enemy's outpost lies.
local heath = map "Owlcote" {
  size = { 900, 850 },
  origin = { lat = 52.88, lon = 10.35 },

  elevation {
    spacing = 100,
    { 11.5, 8.6, 4.7, 2.8, 3.6, 4.6, 5.4, 5.1, 5.6, 3.3 },
    { 11.1, 6.8, 2.6, 0.8, 0.7, 1.1, 1.6, 3, 5.7, 5.7 },
    { 8.5, 5, 1.1, 0, 0, 0, 0, 2.8, 7, 10.7 },
    { 5.5, 3.6, 1.7, 0, 0, 0, 0, 3.9, 8.2, 12.7 },
    { 3, 2.3, 2.5, 0, 0, 0, 0, 4.1, 8.3, 12.1 },
    { 0, 0, 0, 0, 0, 0, 0, 2.9, 6.3, 8.9 },
    { 0, 0, 0, 0, 0, 0, 0, 2, 4.7, 7.5 },
    { 3.7, 4.2, 3.8, 2.8, 1.9, 1.3, 0.6, 0.7, 4.3, 7.5 },
    { 6.5, 6, 7, 4.4, 3.4, 0.8, 0, 2.2, 3.6, 7.9 },
    { 5.8, 5.8, 6.6, 7.8, 4.8, 3.6, 0.9, 2.8, 5, 9.7 },
  },
  hill { at = { 480, 640 }, radius = 190, height = 6 },
  hill { at = { 560, 370 }, radius = 110, height = 6 },
  hill { at = { 130, 690 }, radius = 140, height = 11 },
  hill { at = { 760, 150 }, radius = 160, height = 10 },
  trees "Black Wood" {
    { 270, 150 }, { 360, 115 }, { 470, 135 }, { 540, 190 }, { 525, 270 }, { 440, 300 }, { 350, 315 }, { 275, 260 },
  },
  trees "Fox Covert" { { 120, 480 }, { 175, 445 }, { 228, 475 }, { 240, 550 }, { 210, 610 }, { 145, 600 }, { 108, 545 } },
  trees { { 690, 690 }, { 760, 655 }, { 850, 690 }, { 865, 780 }, { 780, 825 }, { 705, 775 } },
  scrub "Furze" { { 700, 420 }, { 760, 395 }, { 820, 435 }, { 805, 505 }, { 735, 520 }, { 695, 475 } },
  crops { { 590, 60 }, { 700, 45 }, { 745, 130 }, { 710, 245 }, { 610, 235 }, { 575, 150 } },
  marsh { { 30, 300 }, { 85, 270 }, { 140, 305 }, { 125, 365 }, { 55, 380 } },
  stream "Owl Beck" { { 40, 850 }, { 25, 720 }, { 60, 600 }, { 45, 480 }, { 85, 340 }, { 150, 230 }, { 140, 110 }, { 200, 0 } },
  hedge { { 565, 40 }, { 560, 160 }, { 598, 250 }, { 725, 262 }, { 830, 300 }, gates = { { 660, 256 } } },
  hedge { { 255, 420 }, { 215, 380 }, { 200, 300 }, { 225, 200 }, { 215, 90 }, gates = { { 208, 340 } } },
  road "Drove" { { 420, 0 }, { 405, 110 }, { 430, 220 }, { 415, 330 }, { 450, 470 }, { 478, 590 }, { 500, 700 }, { 490, 850 } },
  road { { 495, 680 }, { 600, 650 }, { 720, 590 }, { 900, 570 }, width = 4 },

  building "Farmhouse" { at = { 455, 632 }, size = { 18, 10 }, floors = 2, facing = 8 },
  building "Byre" { at = { 512, 636 }, size = { 16, 9 }, facing = -10 },
  building { at = { 235, 60 }, size = { 11, 8 }, facing = 25 },

  bank { { 415, 598 }, { 436, 585 }, { 490, 577 }, { 530, 591 }, { 548, 604 } },

  area "Owlcote Farm" { at = { 482, 625 }, radius = 65 },
  point "Assembly" { 390, 190 },
  point "Tumulus" { 570, 400 },
  point "Covert Edge" { 232, 560 },
  point "Sheepfold" { 362, 575 },
  point "Milestone" { 448, 450 },
  point "Furze Edge" { 705, 490 },
}

local outpost = one_of { { 435, 592 }, { 490, 584 }, { 528, 598 } }

mission "Owlcote by Night" {
  map = heath,
  start = "2026-11-09 01:30",
  time_limit = "35:00",
  course_step = 13,
  teaches = "See first",
  weather = { cloud = 0.5, wind_knots = 4, wind_from = 200 },

  opord = {
    situation = [[A platoon of nearly thirty holds Owlcote Farm, in the Farmhouse and the Byre, with an outpost
      somewhere in front. They have machine guns, and no night sights.]],
    ground = [[The farm stands on bare heath, behind a low bank. Black Wood, Fox Covert and the Furze are the only
      other cover, and none comes close to it.]],
    weather = "There is no moon. The naked eye finds a man at a few dozen metres, though a muzzle flash shows much further.",
    most_likely = "He stays at the farm and watches the Drove, and fires at whatever he can see.",
    most_dangerous = "He catches us in the light on the open heath, and his outpost takes us in the flank.",
    friendly = "The battalion moves up the Drove before dawn. Nobody else of ours is north of Black Wood.",
    mission = "The company clears Owlcote Farm by H+35:00, so that the battalion can use the Drove.",
    execution = "Every man has been issued a thermal sight. We are not many more than he is, so choose how you meet him.",
    intent = "I want both buildings cleared, and nobody left at the farm who can fire on the Drove.",
    fires = "Battalion's mortars have twenty flares on call, and nothing else. A flare lights the ground for both sides.",
    timings = "H-hour is 0130. It will not be light for five hours.",
    sustainment = "You have what you carry, with grenades for the buildings. Wounded go back to the Assembly.",
    command = "The commander is at the Assembly. Battalion will ask for a report once the shooting has begun.",
    sketch = {
      { label = "Most likely: fire down the Drove", from = "Owlcote Farm", to = "Milestone", side = "red" },
      { label = "Most dangerous", from = "Owlcote Farm", to = "Sheepfold", side = "red" },
      { label = "Our attack", from = "Assembly", to = { 430, 390 }, side = "blue" },
    },
    enemy = { { at = "Owlcote Farm", size = 27 } },
  },
  lesson = [[The side that sees first shoots first, and at night your sights make that you. The dark is then your cover, even on
    bare ground. A flare shows you nothing that you could not see already, and gives the enemy his eyes back.]],

  blue = {
    mortars = { illumination = 20 },
    commander { at = "Assembly" },
    unit "Scouts" { type = "scout team", at = { 485, 205 } },
    platoon "1st Platoon" { at = { 460, 215 }, squads = 2, carries = { "thermal sight", "grenades" } },
    platoon "2nd Platoon" { at = { 355, 230 }, squads = 3, carries = { "thermal sight", "grenades" } },
  },
  red = {
    squad "House Guard" { at = "Farmhouse" },
    squad "Byre Guard" { at = "Byre" },
    squad "Outpost" { at = outpost },
  },

  red_plan = matrix {
    { "Unit", "Hold" },
    { "House Guard", "defend Farmhouse facing south" },
    { "Byre Guard", "defend Byre facing south" },
    { "Outpost", "defend " .. outpost[1] .. " " .. outpost[2] .. " facing south" },
  },
  sample_plan = matrix {
    { "Unit", "Approach", "Assault" },
    { "Starts", "at H+00:00", "when ready" },
    { "1st Platoon", "support by fire Owlcote Farm from Tumulus", "" },
    { "2nd Platoon", "weapons hold then move to Sheepfold", "weapons tight then clear Owlcote Farm" },
  },
  bad_plan = matrix {
    { "Unit", "Approach", "Assault" },
    { "Starts", "at H+00:00", "when ready" },
    { "1st Platoon", "support by fire Owlcote Farm from Tumulus", "" },
    { "2nd Platoon", "weapons hold then move to Sheepfold", "weapons tight then clear Owlcote Farm" },
    { "Scouts", "plan target Owlcote Farm then fire illumination on Owlcote Farm for 12:00", "" },
  },

  objectives = { objective "Clear Owlcote Farm" { cleared = "Owlcote Farm" } },
  triggers = {
    trigger { on = "first_contact", delay = "2:00", run = function(game) game:ask_for_sitrep("Battalion") end },
  },
}
