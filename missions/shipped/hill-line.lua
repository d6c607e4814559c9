-- A platoon holds a bare hill against shelling and then an attack, with time to dig first. The seed picks the enemy's way in.
local ground = map "Beacon Down" {
  size = { 900, 700 },
  origin = { lat = 50.27, lon = 6.08 },

  hill { at = { 270, 350 }, radius = 260, height = 7 },
  hill { at = { 800, 330 }, radius = 110, height = 9 },
  hill { at = { 110, 630 }, radius = 110, height = 6 },
  hill { at = { 420, 40 }, radius = 100, height = 4 },

  trees "Crow Wood" {
    { 446, 470 }, { 486, 452 }, { 530, 424 }, { 566, 384 }, { 590, 344 }, { 660, 350 }, { 676, 420 }, { 712, 480 }, { 680, 556 },
    { 600, 570 }, { 540, 548 }, { 470, 552 }, { 432, 514 },
  },
  trees "Fox Covert" {
    { 448, 232 }, { 492, 246 }, { 534, 276 }, { 572, 306 }, { 588, 350 }, { 660, 356 }, { 668, 290 }, { 646, 226 }, { 596, 180 },
    { 540, 140 }, { 470, 146 }, { 434, 186 },
  },
  trees { { 40, 170 }, { 90, 140 }, { 146, 162 }, { 150, 214 }, { 96, 240 }, { 48, 220 } },
  crops { { 190, 560 }, { 290, 546 }, { 384, 574 }, { 392, 654 }, { 280, 680 }, { 200, 642 } },
  crops { { 190, 60 }, { 280, 40 }, { 340, 80 }, { 322, 140 }, { 222, 150 } },
  scrub { { 740, 320 }, { 780, 304 }, { 806, 346 }, { 784, 392 }, { 742, 380 } },
  stream "Winterbourne" { { 470, 700 }, { 560, 650 }, { 700, 630 }, { 800, 570 }, { 860, 590 }, { 900, 560 } },
  hedge { { 172, 640 }, { 174, 544 }, { 290, 528 }, { 400, 558 }, gates = { { 290, 528 } } },
  hedge { { 172, 60 }, { 208, 166 }, { 336, 156 } },

  road "Down Lane" { { 60, 700 }, { 40, 540 }, { 84, 420 }, { 90, 320 }, { 160, 240 }, { 170, 120 }, { 140, 0 }, width = 4 },
  building "Down Farm" { at = { 60, 372 }, size = { 17, 10 }, floors = 2, facing = 80 },
  building { at = { 54, 338 }, size = { 14, 8 }, facing = 170 },
  area "Beacon" { at = { 300, 350 }, radius = 55 },

  point "Lane Gate" { 200, 350 },
  point "North Shoulder" { 296, 440 },
  point "South Shoulder" { 296, 260 },
  point "Bottom" { 470, 350 },
  point "East Down" { 690, 350 },
}

local way = one_of {
  { form_up = { 484, 502 }, lie_up = { 570, 240 }, guns = "534 270 m" },
  { form_up = { 486, 198 }, lie_up = { 570, 460 }, guns = "530 430 m" },
}

mission "The Hill Line" {
  map = ground,
  course_step = 7,
  teaches = "Dig and spread out",
  start = "2026-09-08 07:30",
  time_limit = "30:00",
  weather = { cloud = 0.5, wind_knots = 8, wind_from = 260 },

  opord = {
    situation = [[Two platoons of the enemy have come over East Down into the woods. He has mortars, and has had the Beacon in
      view since dawn.]],
    ground = [[The Beacon is bare turf over soft chalk, with no cover on it. Crow Wood and Fox Covert will hide him to
      within 200 m. Down Farm is stoutly built, but cannot see over the crest.]],
    weather = "Dry and clear. Each side will see the other well.",
    most_likely = "He shells the Beacon, and then attacks out of Crow Wood with fire from the other flank.",
    most_dangerous = "He comes out of Fox Covert, close behind his last bomb.",
    friendly = "The battalion's trucks are passing along Down Lane behind you. Nobody can be spared to help.",
    mission = "1st Platoon holds the Beacon until H+30:00, to keep his fire off Down Lane.",
    execution = "Take up your position at once. How you use the time before he comes is for you to say.",
    intent = "He must not get onto the hill. I need a platoon there that can still shoot when the shelling stops.",
    fires = "You have no mortars, and nothing that can reach his.",
    timings = "He cannot be ready before H+18:00.",
    sustainment = "Every man has a full load and a spade. The wounded go to Down Farm afterwards.",
    command = "You lead the platoon. Report when you see him.",
    sketch = {
      { label = "Most likely", side = "red", from = "East Down", by = "Crow Wood", to = "Beacon" },
      { label = "Most dangerous", side = "red", from = "East Down", by = "Fox Covert", to = "Beacon" },
      { label = "1st Platoon", side = "blue", from = "Lane Gate", to = "Beacon" },
    },
    enemy = {
      { at = "Crow Wood", size = 29, does = "wait 20:00 then clear Beacon" },
      { at = "Fox Covert", size = 20, does = "wait 18:00 then suppress Beacon" },
    },
  },
  lesson = [[Bombs and bullets find men who are above the ground and close together. A hole stops most of both, and a gap
    between holes means that one bomb finds only one man. Start digging as you arrive: the quiet is all the time you get.]],

  blue = { platoon "1st Platoon" { at = "Lane Gate", squads = 3 } },
  red = {
    battery "Mortars" { type = "mortars", rounds = 60 },
    platoon "Stormers" { at = way.form_up, squads = 3 },
    platoon "Gunners" { at = way.lie_up, squads = 2 },
    team "Spotters" { at = "East Down" },
  },

  red_plan = matrix {
    { "Unit", "Wait", "Shell", "Attack" },
    { "Starts", "at H+00:00", "at H+18:00", "at H+21:00" },
    { "Spotters", "plan target Beacon", "fire 60 rounds on Beacon", "" },
    { "Stormers", "hold", "", "clear Beacon" },
    { "Gunners", "hold", "support by fire Beacon from " .. way.guns, "" },
  },
  sample_plan = matrix {
    { "Unit", "Prepare" },
    { "1st Platoon", "dig in at Beacon facing east" },
  },
  bad_plan = matrix {
    { "Unit", "Occupy" },
    { "1st Platoon", "defend Beacon facing east" },
  },

  objectives = { objective "Hold the Beacon" { holds = "Beacon" } },
}
