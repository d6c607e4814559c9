-- A platoon attacks a quarry, all at once or a squad at a time. The seed picks the enemy's place.
local ground = map "Greystone" {
  size = { 700, 700 },
  origin = { lat = 50.36, lon = 5.44 },

  hill { at = { 330, 620 }, radius = 120, height = 12 },
  hill { at = { 620, 560 }, radius = 130, height = 9 },
  hill { at = { 560, 110 }, radius = 140, height = 7 },
  hill { at = { 60, 620 }, radius = 90, height = 6 },
  cliff "Quarry Face" { { 296, 516 }, { 316, 540 }, { 356, 550 }, { 396, 540 }, { 420, 510 }, height = 7 },

  trees "Birch Wood" {
    { 150, 170 }, { 128, 250 }, { 140, 340 }, { 132, 430 }, { 170, 496 }, { 236, 510 }, { 280, 494 }, { 288, 456 }, { 274, 418 },
    { 232, 396 }, { 216, 330 }, { 226, 262 }, { 290, 236 }, { 370, 228 }, { 440, 232 }, { 470, 196 }, { 430, 158 }, { 330, 146 },
    { 230, 138 },
  },
  trees { { 580, 520 }, { 630, 496 }, { 680, 530 }, { 672, 604 }, { 610, 620 }, { 566, 574 } },
  scrub { { 270, 590 }, { 330, 574 }, { 400, 586 }, { 410, 640 }, { 340, 668 }, { 280, 648 } },
  crops { { 530, 270 }, { 620, 250 }, { 680, 290 }, { 668, 390 }, { 570, 408 }, { 524, 350 } },
  stream "Grey Burn" { { 20, 520 }, { 62, 440 }, { 54, 350 }, { 82, 260 }, { 70, 170 }, { 120, 80 }, { 104, 0 } },
  water { { 430, 478 }, { 452, 466 }, { 474, 478 }, { 468, 500 }, { 442, 504 } },
  hedge { { 512, 250 }, { 508, 352 }, { 560, 424 }, { 690, 404 }, gates = { { 508, 352 } } },
  hedge { { 190, 96 }, { 200, 40 }, { 290, 22 } },

  road "Quarry Road" { { 400, 0 }, { 424, 70 }, { 486, 150 }, { 492, 240 }, { 456, 330 }, { 412, 410 }, { 392, 474 }, width = 4 },
  bank "Spoil Bank" { { 332, 474 }, { 336, 452 }, { 354, 440 } },
  ditch "Cutting" { { 342, 484 }, { 348, 462 }, { 368, 450 } },
  building "Crusher" { at = { 372, 510 }, size = { 16, 10 }, facing = 6 },
  building "Greystone Farm" { at = { 386, 66 }, size = { 17, 10 }, floors = 2, facing = 20 },
  building { at = { 366, 38 }, size = { 13, 8 }, facing = 110 },
  area "Quarry" { at = { 354, 460 }, radius = 32 },

  point "Assembly" { 280, 105 },
  point "Wood Gate" { 350, 205 },
  point "Road Bend" { 456, 330 },
  point "Birch Corner" { 270, 458 },
  point "Pasture" { 330, 330 },
}

mission "The Quarry" {
  map = ground,
  course_step = 4,
  teaches = "Mass",
  start = "2026-06-02 14:00",
  time_limit = "35:00",
  weather = { cloud = 0.3, wind_knots = 6, wind_from = 290 },

  opord = {
    situation = "About a squad of the enemy holds the Quarry. He has had a day to settle in.",
    ground = [[The Quarry Face shuts off the north, and the Pasture and Quarry Road are in his full view. Birch Wood comes to
      within sixty metres of him.]],
    weather = "Bright and dry. Nothing will hide you once you leave the trees.",
    most_likely = "He lines the Spoil Bank or the Cutting, and watches both the Pasture and the trees.",
    most_dangerous = "He beats off a first attack, takes heart, and turns his guns on the edge of Birch Wood.",
    friendly = "2nd Platoon guards Greystone Farm behind you. The engineers are waiting to come up for stone.",
    mission = "1st Platoon clears the Quarry by H+35:00, so that the engineers can work there.",
    execution = "You have three squads. How many go in, and when, is for you to say.",
    intent = "I want him out of the Quarry for good. No other task is waiting for you today.",
    fires = "The mortars are with another company.",
    timings = "Leave the Assembly at H-hour. It is about eight minutes' walk to Birch Corner.",
    sustainment = "You fight with what you carry. The wounded go to Greystone Farm.",
    command = "You lead the platoon. Report when the Quarry is clear.",
    sketch = {
      { label = "Most likely", side = "red", from = "Quarry", to = "Pasture" },
      { label = "Most dangerous", side = "red", from = "Quarry", to = "Birch Corner" },
      { label = "1st Platoon", side = "blue", from = "Assembly", to = "Quarry" },
    },
    enemy = { { at = "Quarry", size = 9 } },
  },
  lesson = [[Three squads in turn are three even fights, and the man behind cover wins even fights. Three squads together are one
    fight at three to one: they put down more fire than he can answer, and he breaks. Gather first, then go in together.]],

  blue = { platoon "1st Platoon" { at = "Assembly", squads = 3 } },
  red = { squad "Garrison" { at = "Quarry" } },

  graphics = {
    route "Ride" { "Assembly", { 190, 200 }, { 176, 320 }, { 190, 430 }, "Birch Corner" },
  },

  red_plan = matrix {
    { "Unit", "Hold" },
    { "Garrison", one_of { "defend Cutting facing south-west", "defend Spoil Bank facing south-west" } },
  },
  sample_plan = matrix {
    { "Unit", "Approach", "Assault" },
    { "Starts", "at H+00:00", "when ready" },
    { "1st Platoon", "move to Birch Corner along Ride in column", "clear Quarry" },
  },
  bad_plan = matrix {
    { "Unit", "First try", "Second try", "Third try" },
    { "Starts", "at H+00:00", "at H+05:00", "at H+10:00" },
    { "1st Platoon/1st Squad", "move to Birch Corner along Ride in column then clear Quarry", "", "" },
    { "1st Platoon/2nd Squad", "", "move to Birch Corner along Ride in column then clear Quarry", "" },
    { "1st Platoon/3rd Squad", "", "", "move to Birch Corner along Ride in column then clear Quarry" },
  },

  objectives = { objective "Clear the Quarry" { cleared = "Quarry" } },
}
