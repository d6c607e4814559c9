-- A drill in first person. The trainee is the last man of a fire team that clears a house.
local street = map "Cooper's Yard" {
  size = { 160, 130 },
  origin = { lat = 51.84, lon = -2.61 },

  road { { 0, 34 }, { 160, 38 }, width = 6 },
  trees { { 8, 96 }, { 150, 100 }, { 152, 126 }, { 6, 124 } },
  wall { { 62, 50 }, { 77, 50 }, height = 1.1 },
  wall { { 83, 50 }, { 98, 50 }, height = 1.1 },
  building "Store" { at = { 122, 62 }, size = { 10, 14 } },
  building "Cottage" { at = { 40, 64 }, size = { 11, 9 }, facing = 8 },

  -- Corners are measured from the middle of the house. Its front wall has no window, so the way to the door is dead ground.
  building "House" {
    at = { 80, 66 },
    size = { 14, 10 },
    floors = 2,
    rooms = {
      room "the hall" { { -2, -5 }, { 2, -5 }, { 2, 5 }, { -2, 5 } },
      room "the kitchen" { { -7, -5 }, { -2, -5 }, { -2, 5 }, { -7, 5 } },
      room "the parlour" { { 2, -5 }, { 7, -5 }, { 7, 5 }, { 2, 5 } },
      room "the landing" { { -2, -5 }, { 2, -5 }, { 2, 5 }, { -2, 5 }, floor = 2 },
      room "the bedroom" { { -7, -5 }, { -2, -5 }, { -2, 5 }, { -7, 5 }, floor = 2 },
      room "the study" { { 2, -5 }, { 7, -5 }, { 7, 5 }, { 2, 5 }, floor = 2 },
    },
    doors = { { 0, -5 }, { -2, -3 }, { 2, -3 }, { -2, 3.8, floor = 2 }, { 2, 3.8, floor = 2 } },
    windows = {
      { -7, -2 }, { -7, 2 }, { 7, -2 }, { 7, 2 }, { -4.5, 5 }, { 4.5, 5 },
      { -7, -2, floor = 2 }, { -7, 2, floor = 2 }, { 7, -2, floor = 2 }, { 7, 2, floor = 2 }, { 0, 5, floor = 2 },
    },
    stairs = { { { 0, -1 }, { 0, 2.8 } } },
  },

  point "Gate" { 80, 46 },
}

mission "Room Clearing" {
  map = street,
  start = "2026-06-02 15:30",
  time_limit = "8:00",

  opord = {
    situation = "One or two fighters are in the House, and so is the family that lives there. Nobody knows who is in which room.",
    mission = "Alpha clears the House by H+08:00, and harms no civilian.",
    execution = [[You are Alpha's fourth man. Stay with your team: a gold ring marks your place. Open a door from its side, and do not
      stop in it. Look before you fire, and throw a grenade only into a room where you have seen nobody but fighters.]],
    sustainment = "Each man has his weapon and two grenades.",
    command = "The team leader takes the rooms in turn, ground floor first.",
    enemy = { { at = "House", size = 2 } },
  },
  lesson = "A door gives the defender one place to aim at. Go through it fast and together, and know what is in a room before you throw anything in.",

  blue = { team "Alpha" { at = "Gate", trainee = true } },
  red = { cell "Gunmen" { at = "House", size = one_of { 1, 2 } } },
  civilians = { crowd "Family" { at = "House", size = 2 } },

  red_plan = matrix { { "Unit", "Hold" }, { "Gunmen", "defend House" } },
  sample_plan = matrix { { "Unit", "Clear" }, { "Starts", "at H+00:20" }, { "Alpha", "clear House" } },

  objectives = {
    objective "Clear the House" { cleared = "House" },
    objective "Harm no civilian" { civilian_casualties_at_most = 0 },
  },
}
