-- The trainee is the landing officer. The two helicopters share one deck, so each landing sends the other up again.

local area = map "Exercise Area Tern" {
  size = { 3000, 6000 },
  origin = { lat = 58.9, lon = -9.2 },
  water { { 0, 0 }, { 3000, 0 }, { 3000, 6000 }, { 0, 6000 }, sea = true },
}

local LIMITS = { roll = 4, pitch = 2, velocity = 1.5 }

mission "Deck Landing" {
  map = area,
  start = "2026-05-04 15:20",
  time_limit = "30:00",
  weather = { cloud = 0.2, wind_knots = 22, wind_from = 330 },
  sea = { state = 5, waves_from = 320 },
  landing_officer = { ship = "Resolute" },

  opord = {
    situation = "Resolute is making ten knots in sea state 5, with the waves 40 degrees off her port bow.",
    mission = "You are her landing officer. Bring the two helicopters down, four times in all, by H+30:00.",
    execution = [[Watch the deck, and press C when it turns calm and again when it stops being so. When a helicopter is over the deck, press L
      to call it down: it needs five seconds of calm from then. Press X to wave it off. With no call in three minutes, the pilot picks his own moment.]],
    sustainment = "The limits are 4 degrees of roll, 2 of pitch, and 1.5 m/s of rise or fall at the spot.",
    command = "Hide the display to try it by eye. The review scores your marks against the true calm periods.",
  },
  lesson = [[Big waves come in groups, and a calm follows a group. Call as the motion dies away, and not when it has been still for a while:
    by then the next group is on its way.]],

  blue = {
    ship "Resolute" { type = "frigate", at = { 1500, 400 }, knots = 10 },
    helicopter "Kestrel 1" { over = "Resolute", deck_limits = LIMITS },
    helicopter "Kestrel 2" { over = "Resolute", deck_limits = LIMITS },
  },

  sample_plan = matrix {
    { "Unit", "First", "Second", "Third", "Fourth" },
    { "Starts", "at H+00:00", "when ready", "when ready", "when ready" },
    { "Kestrel 1", "land at Resolute", "", "land at Resolute", "" },
    { "Kestrel 2", "", "land at Resolute", "", "land at Resolute" },
  },
  bad_plan = matrix {
    { "Unit", "First", "Second", "Third", "Fourth" },
    { "Starts", "at H+00:00", "when ready", "when ready", "when ready" },
    { "Resolute", "steer 050", "", "", "" },
    { "Kestrel 1", "land at Resolute", "", "land at Resolute", "" },
    { "Kestrel 2", "", "land at Resolute", "", "land at Resolute" },
  },

  objectives = {
    objective "Four safe landings" { unit = "Resolute", recoveries = 4 },
    objective "Call every one" { unit = "Resolute", calls = 4, optional = true },
  },
}
