-- A whole company takes a town, strongpoint by strongpoint.
mission "The Company at Kettleby" {
  map = "kettleby",
  start = "2026-09-18 07:30",
  time_limit = "1:10:00",

  opord = {
    situation = [[Over forty fighters hold Kettleby. They have made strongpoints of the Police Station, the Town Hall
      and the Mill, and keep their reserve across the river in the Works. The townspeople are still in the Square.]],
    mission = [[The company clears the Police Station, the Town Hall and the Foundry by H+1:10:00,
      so that Battalion can bring its trucks through by the Bridge.]],
    execution = [[Take one strongpoint at a time, and never without fire on its windows. The Ridge overlooks the Police Station,
      the Poplars the Town Hall, the Orchard the Mill, and the Knoll the Works. Pass a fresh platoon through after each assault. The Mill is a bonus.]],
    sustainment = "No resupply. A platoon that has given supporting fire for ten minutes will be short of ammunition.",
    command = "Each phase starts when the one before is done. ANVIL starts the attack on the Foundry at once.",
    enemy = {
      { at = "Police Station", size = 10 }, { at = "Town Hall", size = 14 }, { at = "Mill", size = 6 }, { at = "Foundry", size = 10 },
    },
  },

  blue = {
    commander { at = "Assembly" },
    platoon "1st Platoon" { at = "Assembly", squads = 3 },
    platoon "2nd Platoon" { at = "Assembly", squads = 3 },
    platoon "3rd Platoon" { at = "Assembly", squads = 3 },
    platoon "4th Platoon" { at = "Assembly", squads = 3 },
  },
  red = {
    cell "Outpost" { at = "Police Station", size = 10 },
    cell "Garrison" { at = "Town Hall", size = 14 },
    cell "Millers" { at = "Mill", size = 6 },
    cell "Foundrymen" { at = "Foundry", size = 10 },
    cell "Reserve" { at = "Works Office", size = 4 },
  },
  civilians = {
    crowd "Shoppers" { at = "Square", size = 20 },
    crowd "Congregation" { at = "Chapel", size = 12 },
    crowd "Carters" { at = "Yard", size = 10 },
  },

  graphics = {
    route "Route Otter" { "Paddock", { 600, 484 }, { 790, 480 }, { 790, 420 } },
    phase_line "PL River" { { 690, 620 }, { 690, 70 } },
    named_area "NAI Toll" { at = "Toll House", radius = 30 },
  },

  red_plan = matrix {
    { "Unit", "Hold", "Bar the bridge" },
    { "Starts", "at H+00:00", "on ALARM" },
    { "Outpost", "defend Police Station", "" },
    { "Garrison", "defend Town Hall", "" },
    { "Millers", "defend Mill", "" },
    { "Foundrymen", "defend Foundry", "" },
    { "Reserve", "hold", "defend Toll House" },
  },
  sample_plan = matrix {
    { "Unit", "Approach", "Police Station", "Close up", "Mill", "Town Hall", "Toll House", "Cross", "Foundry" },
    { "Starts", "at H+00:00", "when ready", "when ready", "when ready", "when ready", "when ready", "when ready", "when ready or on ANVIL" },
    { "1st Platoon", "support by fire Police Station from Ridge", "", "move to 500 200 in column", "clear Mill", "",
      "support by fire Toll House from Mill", "hold", "" },
    { "2nd Platoon", "move to Copse in column", "clear Police Station", "support by fire Town Hall from Poplars", "", "",
      "hold", "", "" },
    { "3rd Platoon", "move to Copse in column", "", "move to 515 295 in column", "", "clear Town Hall",
      "move to 640 560 in column", "support by fire Foundry from Knoll", "" },
    { "4th Platoon", "move to Copse in column", "", "support by fire Mill from Orchard", "", "move to Paddock in column",
      "clear Toll House", "", "clear Foundry" },
  },

  objectives = {
    objective "Clear the Police Station" { cleared = "Police Station" },
    objective "Clear the Town Hall" { cleared = "Town Hall" },
    objective "Clear the Foundry" { cleared = "Foundry" },
    objective "Clear the Mill" { cleared = "Mill", optional = true },
    objective "Keep the company fit to fight" { blue_casualties_at_most = 35 },
    objective "Spare the townspeople" { civilian_casualties_at_most = 4 },
  },

  triggers = {
    trigger { on = "first_contact", delay = "4:00", run = function(game) game:order("red", "go ALARM") end },
    trigger { unit = "Company", crosses = "PL River", run = function(game) game:radio("Battalion", "We see you at the river. Press on.") end },
    trigger { at = "H+35:00", run = function(game) game:radio("Battalion", "Half your time is gone. The trucks are loaded.") end },
  },
}
