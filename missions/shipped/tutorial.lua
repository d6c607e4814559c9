-- Ten minutes from a blank plan to a first "why?". The hints lead the way.
local farm = map "Larch Farm" {
  size = { 420, 300 },
  origin = { lat = 51.84, lon = -2.61 },

  hill { at = { 170, 235 }, radius = 65, height = 7 },
  road "Farm Lane" { { 0, 150 }, { 200, 145 }, { 420, 128 }, width = 5 },
  trees { { 62, 48 }, { 78, 22 }, { 140, 12 }, { 205, 24 }, { 272, 14 }, { 326, 26 }, { 335, 95 }, { 200, 95 }, { 70, 80 } },
  trees { { 85, 75 }, { 135, 80 }, { 135, 185 }, { 189, 200 }, { 191, 250 }, { 120, 255 }, { 85, 200 } },
  water { { 362, 232 }, { 378, 222 }, { 398, 226 }, { 406, 248 }, { 397, 271 }, { 376, 276 }, { 361, 258 } },
  stream { { 400, 228 }, { 408, 196 }, { 399, 165 }, { 404, 118 }, { 392, 74 }, { 398, 32 }, { 386, 0 }, width = 2 },
  hedge { { 0, 112 }, { 22, 108 }, { 41, 70 }, { 38, 0 } },
  hedge { { 0, 188 }, { 48, 196 }, { 62, 250 }, { 96, 300 } },
  hedge { { 196, 262 }, { 270, 272 }, { 352, 262 } },
  crops { { 4, 196 }, { 43, 202 }, { 56, 254 }, { 86, 296 }, { 4, 296 } },
  crops { { 198, 268 }, { 270, 278 }, { 350, 268 }, { 356, 296 }, { 190, 296 } },
  scrub { { 342, 18 }, { 380, 10 }, { 388, 44 }, { 382, 84 }, { 352, 92 }, { 340, 60 } },
  building "Farmhouse" { at = { 310, 165 }, size = { 14, 10 } },
  building "Barn" { at = { 355, 180 }, size = { 10, 14 } },

  point "Gate" { 68, 116 },
  point "Knoll" { 185, 222 },
  point "Woods" { 285, 66 },
}

mission "Tutorial" {
  map = farm,
  start = "2026-06-02 09:00",
  time_limit = "15:00",

  course_step = 1,
  teaches = "No movement without fire",

  opord = {
    situation = "About eight fighters hold the Farmhouse.",
    ground = "The ground in front of it is flat and open. Trees run from the Gate to the Knoll, and along the south to the Woods.",
    weather = "It is a clear morning, so whoever crosses the open will be seen.",
    most_likely = "He stays in the Farmhouse, and fires down Farm Lane.",
    most_dangerous = "He moves men to the Barn, and takes our assault in the flank.",
    friendly = "Battalion is waiting to use the road.",
    mission = "The company clears the Farmhouse by H+15:00, so that the road can be used.",
    execution = "One platoon keeps their heads down from the Knoll. The other goes round by the Woods, and then goes in.",
    intent = "Nobody crosses open ground until the Farmhouse is under fire.",
    fires = "There are no mortars. Your own rifles and machine guns are all the fire that you have.",
    timings = "Both platoons should be in place by H+05:00.",
    sustainment = "Each man has what he carries.",
    command = "You are Zero. 1st Platoon is 1-0, and 2nd Platoon is 2-0. The assault starts when both are ready.",
    enemy = { { at = "Farmhouse", size = 8 } },
    sketch = {
      { label = "Support", side = "blue", from = "Gate", by = { 110, 200 }, to = "Knoll" },
      { label = "Assault", side = "blue", from = { 90, 60 }, by = "Woods", to = { 305, 145 } },
      { label = "Most dangerous", from = "Farmhouse", by = "Barn", to = { 345, 115 } },
    },
  },
  lesson = "Fire without movement wins nothing, and movement without fire is paid for in men. Use one platoon for each.",

  blue = {
    commander { at = "Gate" },
    platoon "1st Platoon" { at = "Gate", squads = 1 },
    platoon "2nd Platoon" { at = "Gate", squads = 2 },
  },
  red = { cell "Guards" { at = "Farmhouse", size = one_of { 8, 7, 9 } } },

  red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend Farmhouse" } },
  sample_plan = matrix {
    { "Unit", "Approach", "Assault" },
    { "Starts", "at H+00:00", "when ready" },
    { "1st Platoon", "support by fire Farmhouse from Knoll", "" },
    { "2nd Platoon", "move to Woods", "clear Farmhouse" },
  },
  bad_plan = matrix {
    { "Unit", "Rush" },
    { "1st Platoon", "move to Farmhouse along Farm Lane in line then clear Farmhouse" },
  },

  objectives = {
    objective "Clear the Farmhouse" { cleared = "Farmhouse" },
    objective "Keep the company fit to fight" { blue_casualties_at_most = 6 },
  },

  triggers = { trigger { on = "first_contact", run = function(game) game:ask_for_sitrep "Battalion" end } },

  hints = {
    hint "Know your task and your force" {
      text = [[Your order is on the left, and the enemy is in the red ring. Click a platoon on the right to see what it carries.
        Drag the map to move it, and turn the wheel to zoom. F1 lists the keys for all this. Then press Next.]],
    },
    hint "Give supporting fire" {
      text = [[The matrix below is your plan. Click the cell for 1st Platoon under Approach, click Knoll on the map, and choose
        "support by fire Farmhouse from Knoll". Or type that in the cell.]],
      done_on = "support by fire Farmhouse",
    },
    hint "Move under cover" {
      text = [[Click the cell for 2nd Platoon under Approach. Press Route, and drag from the Gate through the southern trees to
        Woods. Or type "move to Woods".]],
      done_on = "move to Woods",
    },
    hint "Plan the assault" {
      text = [[Click the cell for 2nd Platoon under Attack, click the Farmhouse, and choose "clear Farmhouse". An empty cell means
        carry on. Attack starts when both platoons are ready, or on the go code HAMMER.]],
      done_on = "clear Farmhouse",
    },
    hint "Check it, and go" {
      text = "Slide Time to play the plan through, or try Walk in 3D to see the ground. Then press Execute, at the top right.",
    },

    hint "Wait for contact" {
      stage = "execute",
      pause = true,
      text = [[The clock is stopped. The map shows only what your men report. Press N, or the second button beside the clock, to run
        until something happens. Do so again until Battalion calls.]],
      waits_for = "message",
    },
    hint "Answer the radio" {
      stage = "execute",
      pause = true,
      text = [[What needs you waits at the top right. Battalion wants a report: press "Send sitrep", and "Seen" for any other alert.
        Then start the clock again, with Space or the button beside it.]],
      waits_for = "sitrep",
    },
    hint "Give an order" {
      stage = "execute",
      pause = true,
      text = [[Click a platoon's symbol on the map, click it again, and choose "report". Or press / and type "1-0 report". Then
        start the clock. Later, click a place for orders about it.]],
      waits_for = "sitrep",
    },
    hint "See it through" {
      stage = "execute",
      text = "The matrix shows how each cell is going. Let the plan run: ] is faster and [ is slower. It ends when the Farmhouse is clear.",
    },

    hint "Find a moment" {
      stage = "review",
      text = "Now the map shows the truth. Each mark on the timeline is a key event: click one in the thick of the fight, or press ]. Then press Next.",
    },
    hint "Ask why" {
      stage = "review",
      text = "Click any soldier on the map, yours or theirs, and then \"Why?\" on the right. The keys are U and W.",
      done_on = "Why",
    },
    hint "That is all of it" {
      stage = "review",
      text = "The numbered steps lead from what he is doing back to your order. Press Menu, or Tab to it, and go on to the next mission of the course.",
    },
  },
}
