-- A game for tanks, helicopters and people. The map is the same from either end.
local features = { size = { 2000, 1200 }, origin = { lat = 35.31, lon = -116.62 } }

local function both_ends(add)
  add("Blue", function(x, y) return { x, y } end)
  add("Red", function(x, y) return { 2000 - x, 1200 - y } end)
end

both_ends(function(side, at)
  for _, feature in ipairs {
    hill { at = at(620, 620), radius = 190, height = 20 },
    trees { at(700, 880), at(980, 900), at(960, 1030), at(720, 1010) },
    road { at(150, 600), at(420, 330), at(1000, 240), at(1580, 330), at(1850, 600), width = 7 },
    building(side .. " Tower") { at = at(190, 690), size = { 16, 12 }, floors = 2 },
    area(side .. " Field") { at = at(150, 600), radius = 30 },
    point(side .. " Ridge") (at(690, 620)),
    point(side .. " Gap") (at(760, 290)),
  } do
    features[#features + 1] = feature
  end
end)

local function team(side, at, facing)
  local forces = { flag(side .. " Flag") { at = side .. " Field" } }
  for n = 1, 3 do
    forces[#forces + 1] = vehicle(side .. " Tank " .. n) { type = "tank", at = at(290, 440 + 40 * n), facing = facing }
  end
  for n = 1, 2 do
    forces[#forces + 1] = helicopter(side .. " Gunship " .. n) { type = "gunship", at = at(70, 420 + 50 * n), facing = facing }
  end
  forces[#forces + 1] = helicopter(side .. " Transport") { at = at(80, 720), facing = facing }
  forces[#forces + 1] = squad(side .. " Guard") { at = side .. " Tower", carries = { "rockets" } }
  forces[#forces + 1] = squad(side .. " Raiders") { at = at(120, 760), carries = { "rockets", "smoke" } }
  return forces
end

local raid = one_of { "Blue Gap", "Blue Ridge" }

mission "Capture the Flag" {
  map = map "The Playing Field" (features),
  start = "2026-03-21 10:00",
  time_limit = "45:00",

  opord = {
    situation = [[Each side has three tanks, two gunships, a transport and two squads, and a flag on its field.
      Expect Red to guard its flag from the Red Tower, and to send tanks for yours.]],
    mission = "Bring the Red Flag to the Blue Field before Red brings yours to the Red Field.",
    execution = [[Anyone on the ground takes a flag by coming to it: a man, a tank, or a helicopter that has landed. He drops it if he is hit.
      Touch your own dropped flag to send it home. Tanks that wait behind a crest beat tanks that drive up to it.]],
    sustainment = "Nothing is replaced.",
    command = "Any unit can be ordered to \"capture the flag\". F2 lets you drive or fly one by hand.",
    enemy = {
      { at = "Red Tower", size = 9 },
      { at = { 1710, 680 }, type = "tank", size = 3, does = "drive to Blue Field" },
    },
  },
  lesson = [[No arm wins alone. Tanks beat what is in the open, rockets in a house beat tanks, and a helicopter is
    the quickest way home only once nobody is left to shoot at it.]],

  blue = team("Blue", function(x, y) return { x, y } end, 90),
  red = team("Red", function(x, y) return { 2000 - x, 1200 - y } end, 270),

  red_plan = matrix {
    { "Unit", "Guard", "Raid" },
    { "Starts", "at H+00:00", "at H+03:00" },
    { "Red Guard", "defend Red Tower", "" },
    { "Red Raiders", "stand in reserve", "" },
    { "Red Tank 1", "", "drive to " .. raid .. " then capture the flag" },
    { "Red Tank 2", "", "drive to " .. raid .. " then capture the flag" },
    { "Red Tank 3", "drive to Red Ridge", "" },
    { "Red Gunship 1", "", "support by fire Blue Tower from 480 760" },
  },
  sample_plan = matrix {
    { "Unit", "Wait for them", "Hunt", "Close in", "Assault", "Take it" },
    { "Starts", "at H+00:00", "at H+08:00", "at H+12:00", "when ready", "when ready" },
    { "Blue Guard", "defend Blue Tower", "", "", "", "" },
    { "Blue Tank 1", "hold", "", "support by fire Red Tower from 1600 400", "", "capture the flag" },
    { "Blue Tank 2", "hold", "", "support by fire Red Tower from 1600 360", "", "capture the flag" },
    { "Blue Tank 3", "hold", "", "support by fire Red Tower from 1620 330", "", "capture the flag" },
    { "Blue Gunship 1", "", "support by fire Red Ridge from 1180 540", "", "", "capture the flag" },
    { "Blue Gunship 2", "", "support by fire Red Ridge from 1180 620", "", "", "capture the flag" },
    { "Blue Raiders", "", "", "lift to 1400 200 by Blue Transport", "clear Red Tower", "" },
    { "Blue Transport", "", "", "", "", "capture the flag" },
  },
  bad_plan = matrix {
    { "Unit", "Snatch it" },
    { "Blue Transport", "capture the flag" },
  },

  objectives = { objective "Capture the Red Flag" { captures = "Red Flag" } },
}
