-- One squad takes a small post, by the covered way or across the open. The seed picks the enemy's place.
local ground = map "Tollgate" {
  size = { 700, 600 },
  origin = { lat = 50.42, lon = 5.71 },

  hill { at = { 320, 470 }, radius = 260, height = 3 },
  hill { at = { 110, 520 }, radius = 110, height = 9 },
  hill { at = { 640, 500 }, radius = 100, height = 7 },
  hill { at = { 90, 70 }, radius = 120, height = 6 },

  trees "Home Wood" {
    { 150, 150 }, { 172, 196 }, { 215, 207 }, { 262, 196 }, { 318, 190 }, { 372, 197 }, { 430, 188 }, { 478, 170 }, { 492, 128 },
    { 440, 104 }, { 360, 112 }, { 290, 100 }, { 205, 108 },
  },
  trees "Alders" {
    { 452, 172 }, { 474, 236 }, { 468, 300 }, { 478, 356 }, { 452, 398 }, { 408, 408 }, { 388, 428 }, { 390, 466 }, { 424, 486 },
    { 486, 474 }, { 532, 428 }, { 548, 360 }, { 538, 290 }, { 546, 220 }, { 520, 150 }, { 484, 136 },
  },
  trees { { 60, 500 }, { 96, 470 }, { 150, 486 }, { 166, 536 }, { 124, 570 }, { 70, 556 } },
  stream "Alder Brook" { { 520, 600 }, { 512, 520 }, { 540, 450 }, { 560, 370 }, { 548, 290 }, { 562, 210 }, { 540, 110 },
    { 566, 0 } },
  crops { { 580, 220 }, { 668, 206 }, { 690, 290 }, { 672, 380 }, { 586, 388 }, { 572, 300 } },
  crops { { 20, 240 }, { 104, 228 }, { 128, 300 }, { 116, 392 }, { 34, 404 }, { 14, 320 } },
  scrub { { 230, 540 }, { 290, 526 }, { 336, 552 }, { 310, 588 }, { 246, 582 } },
  hedge { { 116, 214 }, { 140, 298 }, { 128, 404 }, { 24, 420 }, gates = { { 140, 298 } } },
  hedge { { 572, 200 }, { 630, 190 }, { 696, 194 } },
  fence { { 190, 462 }, { 200, 512 }, { 276, 508 } },

  road "Cart Track" { { 300, 0 }, { 318, 70 }, { 290, 140 }, { 318, 210 }, { 310, 330 }, { 318, 408 }, { 317, 467 },
    width = 3 },
  road "Turnpike" { { 0, 446 }, { 110, 440 }, { 210, 452 }, { 306, 464 }, { 400, 500 }, { 512, 520 }, { 620, 574 },
    { 700, 586 } },
  building "Toll House" { at = { 328, 442 }, size = { 12, 9 }, facing = -8 },
  bank "Garden Bank" { { 292, 436 }, { 302, 430 }, { 312, 430 } },
  area "Post" { at = { 316, 438 }, radius = 28 },
  building "Home Farm" { at = { 338, 52 }, size = { 16, 10 }, floors = 2, facing = 12 },
  building { at = { 362, 36 }, size = { 14, 8 }, facing = 100 },

  point "Start" { 262, 70 },
  point "Wood Corner" { 214, 202 },
  point "Track Gate" { 298, 160 },
  point "Meadow" { 312, 300 },
  point "Milestone" { 317, 405 },
  point "Barley Gate" { 146, 298 },
  point "Alder Tip" { 404, 444 },
}

mission "The Outpost" {
  map = ground,
  course_step = 2,
  teaches = "Use the ground",
  start = "2026-05-12 09:10",
  time_limit = "25:00",
  weather = { cloud = 0.4, wind_knots = 4, wind_from = 250 },

  opord = {
    situation = "Four men with a machine gun hold the Post, and report all that moves on the Turnpike.",
    ground = [[The Cart Track runs from Home Wood straight to the Post, over 250 m of grazed pasture. The Alders grow thick along
      Alder Brook, and the going there is slow.]],
    weather = "Dry and clear. A man on his feet can be seen right across the pasture.",
    most_likely = "He stays in the Toll House or behind the Garden Bank, and fires on whatever he sees.",
    most_dangerous = "He lets you get as far as the Meadow, and opens fire when you have nowhere to go.",
    friendly = "The rest of the platoon waits south of Home Farm, and cannot help you by fire.",
    mission = "1st Squad clears the Post by H+25:00, so that the platoon can use the Turnpike unseen.",
    execution = "You have two teams, and each can be given its own task. The way in is yours to choose.",
    intent = "I want his eyes off that road. At the end the Post is ours, and your squad is fit to go on.",
    fires = "There are no mortars. You have your two machine guns.",
    timings = "Leave the Start at H-hour. There is time to go carefully.",
    sustainment = "You fight with what you carry. The wounded go back to Home Farm afterwards.",
    command = "You lead the squad. Report when the Post is clear.",
    sketch = {
      { label = "Most dangerous", side = "red", from = "Post", to = "Meadow" },
      { label = "1st Squad", side = "blue", from = "Start", to = "Post" },
    },
    enemy = { { at = "Post", size = 4 } },
  },
  lesson = [[The short way is the one that he is watching. Ground that hides you costs a few minutes, and brings you to the last
    fifty metres with every man on his feet. Before you choose a route, look at it from the enemy's window.]],

  blue = { squad "1st Squad" { at = "Start" } },
  red = { team "Picket" { at = "Toll House" } },

  graphics = {
    route "Brook Path" { "Start", { 420, 140 }, { 505, 190 }, { 508, 300 }, { 508, 390 }, { 460, 440 }, "Alder Tip" },
    route "Field Path" { "Start", { 170, 160 }, "Barley Gate", { 210, 390 }, "Milestone" },
  },

  red_plan = matrix {
    { "Unit", "Hold" },
    { "Picket", one_of { "defend Toll House facing south", "defend Garden Bank facing south" } },
  },
  sample_plan = matrix {
    { "Unit", "Approach", "Assault" },
    { "Starts", "at H+00:00", "when ready" },
    { "1st Squad/Team A", "wait 4:00 then support by fire Post from Wood Corner", "" },
    { "1st Squad/Team B", "move to Alder Tip along Brook Path in column", "clear Post" },
  },
  bad_plan = matrix {
    { "Unit", "Approach", "Assault" },
    { "Starts", "at H+00:00", "when ready" },
    { "1st Squad/Team A", "support by fire Post from Wood Corner", "" },
    { "1st Squad/Team B", "move to Track Gate in column", "move to Milestone along Cart Track in line then clear Post" },
  },

  objectives = { objective "Clear the Post" { cleared = "Post" } },
}
