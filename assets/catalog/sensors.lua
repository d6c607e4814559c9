-- A sensor improves on the naked eye, whose ranges are in values.csv.

sensor "night vision" {
  dark = 0.55,
}
