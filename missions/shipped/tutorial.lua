-- Ten minutes from a blank plan to a first "why?". The hints lead the way.
local farm = map "Larch Farm" {
  size = { 420, 300 },
  origin = { lat = 51.84, lon = -2.61 },

  hill { at = { 170, 235 }, radius = 65, height = 7 },
  road "Farm Lane" { { 0, 150 }, { 200, 145 }, { 420, 128 }, width = 5 },
  trees { { 70, 25 }, { 330, 25 }, { 335, 95 }, { 200, 95 }, { 70, 80 } },
  trees { { 85, 75 }, { 135, 80 }, { 135, 185 }, { 189, 200 }, { 191, 250 }, { 120, 255 }, { 85, 200 } },
  water { { 360, 225 }, { 400, 220 }, { 405, 270 }, { 365, 275 } },
  building "Farmhouse" { at = { 310, 165 }, size = { 14, 10 } },
  building "Barn" { at = { 355, 180 }, size = { 10, 14 } },

  point "Gate" { 70, 140 },
  point "Knoll" { 185, 222 },
  point "Woods" { 285, 66 },
}

mission "Tutorial" {
  map = farm,
  start = "2026-06-02 09:00",
  time_limit = "15:00",

  opord = {
    situation = "Eight fighters hold the Farmhouse. The ground in front of it is flat and open.",
    mission = "The company clears the Farmhouse by H+15:00, so that the road can be used.",
    execution = "One platoon keeps their heads down from the Knoll. The other goes round by the Woods, and then goes in.",
    sustainment = "Each man has what he carries.",
    command = "The assault starts when both platoons are ready.",
    enemy = { { at = "Farmhouse", size = 8 } },
  },
  lesson = "Fire without movement wins nothing, and movement without fire is paid for in men. Use one platoon for each.",

  blue = {
    commander { at = "Gate" },
    platoon "1st Platoon" { at = "Gate", squads = 1 },
    platoon "2nd Platoon" { at = "Gate", squads = 2 },
  },
  red = { cell "Guards" { at = "Farmhouse", size = 8 } },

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

  hints = {
    hint "Read the order" {
      text = [[You command two platoons. Your order is on the left, and the enemy is in the red ring on the map.
        Drag the map to move it, and turn the wheel to zoom. Then press Next.]],
    },
    hint "Give supporting fire" {
      text = [[The table below is your plan: a row for each platoon, a column for each phase. Click the cell for 1st Platoon
        under Approach, type "support by fire Farmhouse from Knoll" and press Enter. Tab finishes a word for you.]],
      done_on = "support by fire Farmhouse",
    },
    hint "Move under cover" {
      text = [[Orders can be clicked as well. Click the cell for 2nd Platoon under Approach, click Woods on the map,
        and choose "move to Woods".]],
      done_on = "move to Woods",
    },
    hint "Plan the assault" {
      text = [[Under Attack, give 2nd Platoon "clear Farmhouse". An empty cell means carry on. Attack starts "when ready", which is
        once both platoons have done what comes before, or sooner if you press its go code, HAMMER, during the exercise.]],
      done_on = "clear Farmhouse",
    },
    hint "Execute" { text = "The arrows show the way that each platoon will take. Press Execute, at the top right." },

    hint "Watch and listen" {
      stage = "execute",
      pause = true,
      text = [[The clock is stopped. The map shows only what your men have reported, and the radio is on the right.
        Press Space to start, and wait for the first contact.]],
      done_on = "Contact:",
    },
    hint "Ask for a report" {
      stage = "execute",
      pause = true,
      text = [[Stopped again. Click the contact on the radio to find its place. To give an order now, click a platoon on the left, then
        the box under the map. Type "report" and press Enter, and then Space.]],
      done_on = ": report",
    },
    hint "See it through" { stage = "execute", text = "Let the plan run: ] is faster and [ is slower. When the Farmhouse is clear the exercise ends, and you can go to the review." },

    hint "Find a moment" {
      stage = "review",
      text = "Now the map shows the truth. Each mark on the timeline is a key event: click one in the thick of the fight. Then press Next.",
    },
    hint "Ask why" {
      stage = "review",
      text = "Click any soldier on the map, yours or theirs, and then \"Why?\" on the right.",
      done_on = "Why",
    },
    hint "That is all of it" {
      stage = "review",
      text = "The numbered steps lead from what he is doing back to your order. Press Menu, and try The Schoolhouse with a plan of your own.",
    },
  },
}
