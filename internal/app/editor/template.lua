-- A Hotwash mission. Change it here, or in the window with: hotwash edit {{.File}}
-- "hotwash check {{.File}}" finds its mistakes. Distances are metres east and north of the map's south-west corner.
{{if not .Map}}
local ground = map "Training Area" {
  size = { 400, 300 },
  road { { 0, 120 }, { 400, 150 }, width = 6 },
  trees { { 90, 20 }, { 250, 20 }, { 250, 80 }, { 90, 80 } },
  building "Farm" { at = { 300, 180 }, size = { 16, 11 }, floors = 2 }, -- its rooms, doors and stairs are generated
}
{{end}}
mission {{.Title}} {
  map = {{or .Map "ground"}},
  start = "2026-06-01 09:00", -- local solar time
  time_limit = "40:00",

  -- What the trainee reads.
  opord = {
    situation = "A few fighters hold one {{if .Position}}position{{else}}building{{end}}.",
    mission = "The company clears it by H+40:00.",
  },
  lesson = "Put fire on the enemy, and use the ground to get close to him.",

  -- Places that orders can name.
  graphics = {
    checkpoint "Start" { at = {{.Start}} },
{{- if .Position}}
    named_area "Position" { at = {{.Position}}, radius = 30 },
{{- end}}
  },

  blue = {
    commander { at = "Start" },
    platoon "1st Platoon" { at = "Start", squads = 3 },
  },
  red = {
    cell "Defenders" { at = {{.Target}}, size = 3 },
  },

  -- A row for each unit, and a column for each phase.
  red_plan = matrix {
    { "Unit", "Hold" },
    { "Starts", "at H+00:00" },
    { "Defenders", {{.Defend}} },
  },
  sample_plan = matrix {
    { "Unit", "Attack" },
    { "Starts", "at H+00:00" },
    { "1st Platoon", {{.Attack}} },
  },

  objectives = {
{{- if .Position}}
    objective "Take the position" { defeated = "Defenders" },
{{- else}}
    objective "Clear the building" { cleared = {{.Target}} },
{{- end}}
    objective "Keep losses down" { blue_casualties_at_most = 12 },
  },

  -- Each runs once.
  triggers = {
    trigger { on = "first_contact", delay = "30s", run = function(game)
      game:radio("Battalion", "Report when you can.")
    end },
  },
}
