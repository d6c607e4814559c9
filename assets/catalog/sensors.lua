-- A sensor improves on the naked eye, whose ranges are in values.csv.

sensor "night vision" {
  dark = 0.55,
}

sensor "binoculars" { magnifies = 2 }
sensor "thermal sight" { thermal = true, dark = 1, magnifies = 1.5 }
sensor "drone camera" { magnifies = 3 }
sensor "jammer" { jams = 400 }
