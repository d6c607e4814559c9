-- Stores cross on a wire between two ships under way. The trainee's choice is the course on which to do it.

local area = map "Rendezvous Gull" {
  size = { 6000, 6000 },
  origin = { lat = 55.3, lon = -14.6 },
  water { { 0, 0 }, { 6000, 0 }, { 6000, 6000 }, { 0, 6000 }, sea = true },
}

mission "Replenishment at Sea" {
  map = area,
  start = "2026-09-17 10:40",
  time_limit = "20:00",
  weather = { cloud = 0.45 },
  sea = { state = 5, waves_from = 330 },

  opord = {
    situation = "Resolute and the supply ship Provider are heading north-east at ten knots, with a sea state 5 from 330 on their beam.",
    mission = "Provider passes eight loads of stores to Resolute by H+20:00, so that Resolute can return to her patrol.",
    execution = [[Choose a course first. Provider then comes up Resolute's port side and rigs a highline. Resolute must hold her course and speed
      while it is rigged, or Provider will break away.]],
    sustainment = "A load is a tonne, and takes about half a minute. None is sent while either ship is rolling by more than 5 degrees.",
    command = "You command both ships. Give them orders as you would a platoon.",
  },
  lesson = [[A ship rolls most with the sea on her beam, and little with it near the bow. Minutes that are spent on turning into the sea
    are paid back many times over.]],

  blue = {
    ship "Resolute" { type = "frigate", at = { 1500, 700 }, knots = 10, facing = 60 },
    ship "Provider" { type = "supply", at = { 1020, 480 }, knots = 10, facing = 60 },
  },

  sample_plan = matrix {
    { "Unit", "Turn", "Pass stores" },
    { "Starts", "at H+00:00", "when ready" },
    { "Resolute", "steer 000 at 10 knots", "" },
    { "Provider", "steer 000", "replenish Resolute with 8 loads" },
  },
  bad_plan = matrix {
    { "Unit", "Pass stores" },
    { "Provider", "replenish Resolute with 8 loads" },
  },

  objectives = {
    objective "Pass the stores" { unit = "Resolute", receives = 8 },
  },
}
