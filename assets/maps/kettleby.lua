-- A market town on a river, with a ridge to its west and the works on its far side.
local town = {
  size = { 1100, 700 },
  origin = { lat = 52.77, lon = -0.93 },

  hill { at = { 250, 520 }, radius = 130, height = 13 },
  hill { at = { 850, 640 }, radius = 110, height = 10 },
  hill { at = { 120, 120 }, radius = 90, height = 5 },

  water { { 700, 0 }, { 722, 0 }, { 735, 200 }, { 722, 400 }, { 745, 700 }, { 723, 700 }, { 700, 400 }, { 713, 200 } },
  road { { 0, 340 }, { 380, 350 }, { 1100, 350 }, width = 8 }, -- High Street, over the bridge
  road { { 520, 0 }, { 520, 700 }, width = 6 },
  road { { 380, 350 }, { 380, 210 }, { 1000, 210 }, { 1000, 350 }, width = 5 }, -- Mill Lane, over the ford
  road { { 520, 480 }, { 790, 480 }, { 790, 350 }, width = 5 },

  trees { { 150, 190 }, { 340, 170 }, { 355, 290 }, { 170, 305 } },
  trees { { 400, 40 }, { 690, 50 }, { 690, 140 }, { 560, 150 }, { 400, 130 } },
  trees { { 750, 60 }, { 980, 50 }, { 990, 160 }, { 760, 170 } },
  trees { { 95, 215 }, { 165, 215 }, { 165, 420 }, { 283, 450 }, { 293, 540 }, { 95, 540 } },
  trees { { 750, 492 }, { 800, 492 }, { 905, 582 }, { 905, 660 }, { 752, 660 } },
  trees { { 535, 520 }, { 715, 520 }, { 720, 600 }, { 535, 600 } },
  trees { { 400, 570 }, { 500, 560 }, { 500, 660 }, { 390, 650 } },

  -- Rows of poplars divide the town, so that no strongpoint sees all of it.
  hedge { { 536, 150 }, { 536, 520 }, height = 10 },
  hedge { { 536, 268 }, { 668, 268 }, height = 10 },
  hedge { { 838, 358 }, { 838, 525 }, height = 10 },

  wall { { 392, 420 }, { 392, 378 }, height = 1.1 },
  wall { { 590, 432 }, { 590, 455 }, { 670, 455 }, { 670, 420 }, height = 1.1 },
  wall { { 880, 395 }, { 880, 470 }, { 925, 470 }, height = 2.2 },
  wall { { 900, 378 }, { 1010, 378 }, height = 1.1 },

  building "Police Station" { at = { 425, 400 }, size = { 24, 14 }, floors = 2, facing = 90 },
  building "Town Hall" { at = { 625, 405 }, size = { 32, 16 }, floors = 3 },
  building "Chapel" { at = { 560, 300 }, size = { 10, 20 }, floors = 2 },
  building "Inn" { at = { 478, 378 }, size = { 18, 11 }, floors = 2 },
  building "Mill" { at = { 672, 240 }, size = { 18, 13 }, floors = 3, facing = 8 },
  building "Toll House" { at = { 765, 372 }, size = { 12, 10 }, floors = 2 },
  building "Foundry" { at = { 945, 425 }, size = { 34, 18 }, floors = 2, facing = -12 },
  building "Works Office" { at = { 985, 398 }, size = { 13, 10 }, floors = 2 },
  building "Farm" { at = { 300, 385 }, size = { 16, 10 }, floors = 2, facing = 15 },

  point "Assembly" { 50, 300 },
  point "Ridge" { 285, 490 },
  point "Copse" { 325, 275 },
  point "Poplars" { 533, 445 },
  point "Orchard" { 640, 142 },
  point "Crossroads" { 520, 350 },
  point "Bridge" { 715, 350 },
  point "Ford" { 724, 210 },
  point "Paddock" { 520, 520 },
  point "Knoll" { 865, 590 },
  point "Yard" { 815, 300 },
  area "Square" { at = { 565, 375 }, radius = 18 },
  area "Works" { at = { 960, 415 }, radius = 45 },
}

-- Terraces of houses: the first one's centre, the step to the next, and how many.
local terraces = {
  { 405, 325, 22, 0, 5 }, { 595, 325, 22, 0, 5 }, { 755, 325, 24, 0, 2 }, { 850, 325, 24, 0, 6 },
  { 405, 232, 24, 0, 5 }, { 545, 232, 24, 0, 4 }, { 410, 187, 26, 0, 4 }, { 550, 187, 26, 0, 5 },
  { 770, 232, 26, 0, 8 }, { 498, 265, 0, 24, 2 }, { 498, 415, 0, 24, 3 }, { 550, 503, 26, 0, 6 },
  { 815, 385, 0, 26, 3 },
}
local count = 0
for _, row in ipairs(terraces) do
  for i = 0, row[5] - 1 do
    count = count + 1
    town[#town + 1] = building {
      at = { row[1] + i * row[3], row[2] + i * row[4] + count * 7 % 3 },
      size = { 10 + count * 5 % 6, 8 + count * 3 % 4 },
      floors = count % 3 == 0 and 2 or 1,
      facing = count * 11 % 9 - 4,
    }
  end
end

map "Kettleby" (town)
