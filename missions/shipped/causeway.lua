-- A platoon must cross a flood by a causeway that the enemy covers, and has smoke to do it. The seed picks the enemy's strength.
local ground = map "Sedge Levels" {
  size = { 800, 700 },
  origin = { lat = 51.12, lon = 4.31 },

  hill { at = { 220, 620 }, radius = 130, height = 8 },
  hill { at = { 620, 560 }, radius = 170, height = 4 },
  hill { at = { 660, 60 }, radius = 130, height = 7 },
  hill { at = { 90, 80 }, radius = 110, height = 5 },

  water "Flood" {
    { 0, 318 }, { 70, 306 }, { 140, 282 }, { 220, 266 }, { 300, 262 }, { 400, 270 }, { 480, 286 }, { 560, 282 }, { 630, 258 },
    { 700, 214 }, { 756, 190 }, { 800, 186 }, { 800, 268 }, { 748, 296 }, { 700, 350 }, { 640, 382 }, { 560, 396 }, { 480, 390 },
    { 400, 378 }, { 300, 388 }, { 220, 384 }, { 150, 396 }, { 80, 428 }, { 0, 440 },
  },
  marsh { { 566, 276 }, { 586, 226 }, { 650, 184 }, { 730, 164 }, { 752, 188 }, { 698, 212 }, { 628, 256 } },
  marsh { { 10, 442 }, { 82, 430 }, { 152, 398 }, { 196, 394 }, { 170, 446 }, { 90, 484 }, { 26, 478 } },
  trees "Willow Holt" {
    { 230, 170 }, { 262, 214 }, { 330, 222 }, { 400, 216 }, { 470, 226 }, { 530, 212 }, { 548, 168 }, { 490, 136 }, { 400, 142 },
    { 300, 128 },
  },
  trees "Poplars" {
    { 250, 440 }, { 290, 418 }, { 340, 424 }, { 366, 444 }, { 384, 476 }, { 424, 484 }, { 456, 506 }, { 462, 556 }, { 400, 580 },
    { 320, 556 }, { 262, 506 },
  },
  crops { { 60, 130 }, { 150, 112 }, { 204, 150 }, { 196, 226 }, { 90, 236 }, { 48, 190 } },
  crops { { 600, 570 }, { 690, 548 }, { 770, 580 }, { 760, 660 }, { 640, 676 }, { 590, 630 } },
  stream "Catchwater" { { 660, 372 }, { 684, 404 }, { 706, 450 }, { 760, 500 }, { 800, 512 } },
  bank { { 630, 86 }, { 650, 95 }, { 674, 104 }, height = 1 },
  hedge { { 40, 110 }, { 150, 94 }, { 220, 136 } },
  hedge { { 576, 640 }, { 584, 560 }, { 690, 530 }, gates = { { 584, 560 } } },

  road "Drove" { { 380, 0 }, { 352, 80 }, { 336, 170 }, { 334, 240 }, width = 5 },
  road "Causeway" { { 334, 240 }, { 330, 330 }, { 332, 410 }, width = 10 },
  road "Sedge Lane" { { 332, 410 }, { 330, 480 }, { 366, 590 }, { 470, 630 }, { 540, 700 }, width = 5 },
  building "Pump House" { at = { 484, 440 }, size = { 16, 10 }, facing = 40 },
  building "Sedge Farm" { at = { 392, 70 }, size = { 18, 10 }, floors = 2, facing = -18 },
  building { at = { 416, 44 }, size = { 14, 8 }, facing = 72 },

  point "Assembly" { 320, 100 },
  point "Near End" { 320, 172 },
  point "Holt Edge" { 470, 221 },
  point "Knoll" { 652, 92 },
  point "Staithe" { 420, 250 },
  point "Far End" { 330, 472 },
  point "Poplar Tip" { 432, 506 },
}

mission "The Causeway" {
  map = ground,
  course_step = 5,
  teaches = "Smoke",
  start = "2026-03-24 11:00",
  time_limit = "30:00",
  weather = { cloud = 0.8, wind_knots = 2, wind_from = 70 },

  opord = {
    situation = "A squad and its sentries hold the Pump House, and their guns cover the Causeway. They have no thermal sights.",
    ground = [[The Flood cannot be waded, and the Causeway is the only way over: 200 m without a scrap of cover.
      Willow Holt hides you on this side, and the Poplars on the other. The Knoll sees the Pump House, but from a long way off.]],
    weather = "Grey and clear, with the lightest of airs from the east.",
    most_likely = "He stays in the Pump House, and fires on anything that shows on the Causeway.",
    most_dangerous = "He waits until the whole platoon is strung out over the water.",
    friendly = "The company is at Sedge Farm, and follows you across.",
    mission = "1st Platoon crosses the Flood and clears the Pump House by H+30:00, to open the Causeway for the company.",
    execution = "Get over, and take the post from the far bank. The Gun Team and the Observers stay on this side.",
    intent = "The crossing is only the start. You must reach the far bank strong enough to attack.",
    fires = "The mortars have thirty rounds of smoke, and no high explosive. Someone must see the target, or plan it first.",
    timings = "Leave the Assembly at H-hour. The crossing takes about three minutes, and a call for fire about one.",
    sustainment = "Nothing can come over to you until the post falls. The wounded go back to Sedge Farm afterwards.",
    command = "You lead the platoon and both teams. Company will want a report when you are across.",
    sketch = {
      { label = "Most likely", side = "red", from = "Pump House", to = "Causeway" },
      { label = "1st Platoon", side = "blue", from = "Assembly", by = "Far End", to = "Pump House" },
    },
    enemy = { { at = "Pump House", size = 9 } },
  },
  lesson = [[When there is no covered way, make one. Put the smoke on the enemy, let it build before the first man moves, and keep
    it there until the last is over. It stops no bullets, but he cannot aim at what he cannot see.]],

  blue = {
    mortars = { smoke = 30 },
    platoon "1st Platoon" { at = "Assembly", squads = 3 },
    team "Observers" { at = "Assembly" },
    team "Gun Team" { at = { 600, 30 } },
  },
  red = {
    squad "Garrison" { at = "Pump House" },
    cell "Sentries" { at = "Pump House", size = one_of { 1, 2 } },
  },

  red_plan = matrix {
    { "Unit", "Hold" },
    { "Garrison", "defend Pump House facing Causeway" },
    { "Sentries", one_of { "defend Pump House facing Causeway", "defend Pump House facing Holt Edge" } },
  },
  sample_plan = matrix {
    { "Unit", "Close up", "Screen", "Cross", "Assault" },
    { "Starts", "at H+00:00", "when ready", "when ready", "when ready" },
    { "Gun Team", "support by fire Pump House from Knoll", "", "", "" },
    { "Observers", "plan target Pump House", "fire smoke on Pump House for 8:00", "", "" },
    { "1st Platoon", "move to Near End in column", "wait 0:45", "move to Far End in column then move to Poplar Tip in column",
      "clear Pump House" },
  },
  bad_plan = matrix {
    { "Unit", "Close up", "Cross", "Assault" },
    { "Starts", "at H+00:00", "when ready", "when ready" },
    { "Gun Team", "support by fire Pump House from Knoll", "", "" },
    { "Observers", "observe Pump House from Holt Edge", "", "" },
    { "1st Platoon", "move to Near End in column", "move to Far End in column then move to Poplar Tip in column",
      "clear Pump House" },
  },

  objectives = { objective "Clear the Pump House" { cleared = "Pump House" } },
  triggers = {
    trigger { unit = "1st Platoon", enters = "Far End", delay = "30s", run = function(game) game:ask_for_sitrep("Company") end },
  },
}
