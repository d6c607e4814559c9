mission "Format One" {
  map = map "Range" {
    size = { 200, 160 },
    origin = { lat = 52.5, lon = 13.4 },
    building "House" { at = { 140, 80 }, size = { 12, 10 } },
    wall { { 100, 40 }, { 100, 70 }, height = 1.1 },
    point "Start" { 80, 90 },
    point "Wall" { 95, 55 },
  },
  time_limit = "10:00",
  opord = { mission = "Alpha clears the House." },
  blue = { cell "Alpha" { at = "Start", size = 6 }, cell "Bravo" { at = "Wall", size = 3 }, vehicle "Truck" { at = { 30, 30 } } },
  red = { cell "Guards" { at = "House", size = 2 } },
  red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend House" } },
  objectives = { objective "Take the House" { cleared = "House" } },
  triggers = { trigger { at = "30s", run = function(game) game:radio("Battalion", "Press on.") end } },
}
