-- Drawn by hand. The farm looks south over a meadow to Long Wood. A hedged lane and an orchard lead round its east side.
map "Mill Farm" {
  size = { 800, 800 },
  hill { at = { 380, 600 }, radius = 260, height = 4 },
  hill "Beacon" { at = { 110, 700 }, radius = 110, height = 12 },
  stream "Mill Brook" { { 0, 470 }, { 120, 430 }, { 150, 520 }, { 260, 800 } },
  building "Farm" { at = { 390, 520 }, size = { 18, 11 }, floors = 2, facing = 185 },
  bank "Yard Bank" { { 385, 598 }, { 430, 606 } },
  bank "Mill Bank" { { 282, 570 }, { 312, 548 } },
  fence { { 300, 470 }, { 340, 462 } },
  trees "Long Wood" { { 90, 318 }, { 240, 305 }, { 390, 288 }, { 520, 300 }, { 640, 280 }, { 650, 170 }, { 100, 190 } },
  trees "Spinney" { { 60, 300 }, { 240, 300 }, { 225, 338 }, { 70, 345 } },
  road "Back Lane" { { 600, 180 }, { 590, 330 }, { 575, 450 }, { 600, 640 }, { 660, 800 }, width = 3 },
  hedge { { 582, 285 }, { 580, 335 }, { 564, 455 }, { 568, 490 }, height = 3.5 },
  trees "Orchard" { { 465, 500 }, { 572, 482 }, { 582, 565 }, { 470, 560 } },
  road "Meadow Track" { { 0, 360 }, { 240, 352 }, { 400, 345 }, { 540, 350 }, width = 3 },
  crops { { 620, 340 }, { 790, 330 }, { 790, 600 }, { 625, 590 } },
}
