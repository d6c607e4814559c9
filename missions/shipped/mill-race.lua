-- A platoon attacks a squad at a mill, and must keep out of its own supporting fire. The seed picks the enemy's place.
local ground = map "Harker's Mill" {
  size = { 800, 700 },
  origin = { lat = 50.18, lon = 5.58 },

  hill { at = { 560, 420 }, radius = 280, height = 2 },
  hill { at = { 110, 590 }, radius = 130, height = 10 },
  hill { at = { 730, 130 }, radius = 120, height = 9 },
  hill { at = { 730, 620 }, radius = 100, height = 6 },

  trees "Hanger Wood" {
    { 214, 500 }, { 272, 482 }, { 296, 446 }, { 300, 400 }, { 292, 350 }, { 302, 296 }, { 286, 236 }, { 240, 204 }, { 204, 250 },
    { 212, 330 }, { 196, 420 },
  },
  trees "Osier Beds" {
    { 262, 226 }, { 330, 232 }, { 400, 222 }, { 462, 240 }, { 492, 286 }, { 506, 326 }, { 540, 336 }, { 574, 322 }, { 586, 262 },
    { 560, 196 }, { 490, 160 }, { 400, 150 }, { 320, 158 }, { 254, 180 },
  },
  trees { { 680, 580 }, { 730, 556 }, { 780, 590 }, { 772, 654 }, { 712, 668 }, { 672, 630 } },
  ditch "Old Race" { { 454, 436 }, { 450, 404 }, { 444, 350 }, { 452, 290 }, { 466, 214 }, depth = 3, width = 20 },
  stream "Harker Beck" { { 250, 700 }, { 330, 622 }, { 420, 596 }, { 500, 560 }, { 580, 480 }, { 612, 400 }, { 630, 300 },
    { 612, 190 }, { 632, 90 }, { 604, 0 } },
  water "Mill Pond" { { 486, 560 }, { 512, 520 }, { 556, 492 }, { 584, 500 }, { 566, 544 }, { 520, 574 } },
  marsh { { 400, 580 }, { 450, 552 }, { 484, 566 }, { 470, 604 }, { 420, 620 } },
  crops { { 660, 280 }, { 740, 262 }, { 786, 320 }, { 772, 410 }, { 668, 420 }, { 648, 350 } },
  crops { { 40, 90 }, { 150, 70 }, { 196, 120 }, { 170, 196 }, { 62, 210 }, { 28, 150 } },
  hedge { { 20, 226 }, { 100, 222 }, { 186, 208 }, { 212, 120 }, { 164, 52 }, gates = { { 100, 222 } } },
  hedge { { 650, 436 }, { 720, 434 }, { 792, 422 } },

  road "Mill Lane" { { 0, 400 }, { 100, 430 }, { 170, 500 }, { 260, 528 }, { 380, 500 }, { 480, 462 }, { 560, 444 }, { 650, 460 },
    { 800, 474 }, width = 4 },
  building "Mill" { at = { 540, 404 }, size = { 18, 11 }, floors = 2, facing = 84 },
  ditch "Yard Drain" { { 530, 426 }, { 525, 404 }, { 529, 382 } },
  area "Mill Yard" { at = { 520, 404 }, radius = 32 },
  building "Hanger Farm" { at = { 96, 404 }, size = { 16, 10 }, floors = 2, facing = -16 },
  building { at = { 70, 446 }, size = { 18, 8 }, facing = -16 },

  point "Assembly" { 160, 340 },
  point "Wood Edge" { 295, 402 },
  point "Sluice" { 450, 404 },
  point "Osier Point" { 538, 318 },
  point "Lane Bend" { 380, 500 },
  point "Water Meadow" { 370, 340 },
}

mission "The Mill Race" {
  map = ground,
  course_step = 3,
  teaches = "Do not mask your fire",
  start = "2026-05-19 10:30",
  time_limit = "30:00",
  weather = { cloud = 0.6, wind_knots = 5, wind_from = 220 },

  opord = {
    situation = "A squad with two machine guns holds the Mill Yard, and with it the bridge over Harker Beck.",
    ground = [[Hanger Wood looks across 240 m of meadow at the Mill. The Old Race is dry, and will hide a man all the way to
      the Sluice, opposite his front wall. The Osier Beds are thick and slow.]],
    weather = "Overcast and dry, with a clear view over the meadow.",
    most_likely = "He fights from the Mill or the Yard Drain, and keeps his head down only while he is being shot at.",
    most_dangerous = "He sits out your fire until it stops, and then catches the assault in the open.",
    friendly = "The company waits behind Hanger Farm, and will cross by Mill Lane when you are done.",
    mission = "1st Platoon clears the Mill Yard by H+30:00, so that the company can cross Harker Beck.",
    execution = "One squad gives supporting fire, and two assault. You choose the place for each.",
    intent = "I need that bridge free of fire. At the end the Mill is ours, and you can hold it.",
    fires = "There are no mortars. Your men will not fire close past their friends.",
    timings = "Leave the Assembly at H-hour. A squad has rounds for about ten minutes of steady fire.",
    sustainment = "There is no more ammunition until the company comes up. The wounded go to Hanger Farm.",
    command = "You lead the platoon. Company may ask for a report once the firing starts.",
    sketch = {
      { label = "Most dangerous", side = "red", from = "Mill", to = "Water Meadow" },
      { label = "1st Platoon", side = "blue", from = "Assembly", to = "Mill" },
    },
    enemy = { { at = "Mill Yard", size = 9 } },
  },
  lesson = [[Supporting fire stops when your own men get in front of it, and that is just when they need it most. Put the support
    and the assault at about a right angle, so that the guns can go on firing until the first man is at the door.]],

  blue = { platoon "1st Platoon" { at = "Assembly", squads = 3 } },
  red = { squad "Garrison" { at = "Mill" } },

  graphics = {
    route "Osier Path" { "Assembly", { 240, 240 }, { 320, 194 }, { 410, 186 }, { 510, 220 }, "Osier Point" },
    route "Race Path" { "Assembly", { 240, 240 }, { 320, 194 }, { 440, 200 }, { 464, 224 }, { 452, 290 }, { 444, 350 },
      "Sluice" },
  },

  red_plan = matrix {
    { "Unit", "Hold" },
    { "Garrison", one_of { "defend Mill facing west", "defend Yard Drain facing west" } },
  },
  sample_plan = matrix {
    { "Unit", "Made of", "Approach", "Assault" },
    { "Starts", "", "at H+00:00", "when ready" },
    { "Support", "1st Platoon/1st Squad", "wait 3:00 then support by fire Mill Yard from Wood Edge", "" },
    { "Assault", "1st Platoon/2nd Squad + 1st Platoon/3rd Squad",
      "move to Osier Point along Osier Path in column", "clear Mill Yard" },
  },
  bad_plan = matrix {
    { "Unit", "Made of", "Approach", "Assault" },
    { "Starts", "", "at H+00:00", "when ready" },
    { "Support", "1st Platoon/1st Squad", "wait 3:00 then support by fire Mill Yard from Wood Edge", "" },
    { "Assault", "1st Platoon/2nd Squad + 1st Platoon/3rd Squad",
      "move to Sluice along Race Path in column", "clear Mill Yard" },
  },

  objectives = { objective "Clear the Mill Yard" { cleared = "Mill Yard" } },
  triggers = {
    trigger { on = "first_contact", delay = "60s", run = function(game) game:ask_for_sitrep("Company") end },
  },
}
