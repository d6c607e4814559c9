-- Staying somewhere. None of these tasks ends; each reports "in position".

task "hold" {
  phrase = "hold",
  synonyms = { "halt", "stop", "wait", "stay" },
  help = "Stay where you are, watch all round and fight back.",
  says = "hold position",
  mounted = true,
  endless = true,

  method "all round" {
    act = function(unit) return move { posts = unit:posts_here() } end,
  },
}

task "secure" {
  phrase = "secure {target:place}",
  help = "Ring the place, facing outward, without going inside.",
  needs = { "way there" },
  endless = true,
  ready_when = { "rounds left" },
  fallback = "take cover",

  method "with a ring of posts" {
    act = function(unit, order) return move { posts = unit:posts_around(order.target), formation = "wedge" } end,
  },
}

task "defend" {
  phrase = "defend {target:place}",
  synonyms = { "dig in", "occupy", "guard", "protect" },
  help = "Man the windows of its buildings, or ring it if it has none.",
  needs = { "way there" },
  endless = true,
  ready_when = { "rounds left" },
  fallback = "take cover",

  method "from the windows" {
    when = { "has rooms" },
    act = function(unit, order) return move { posts = unit:posts_at_windows(order.target), pace = "run" } end,
  },

  method "with a ring of posts" {
    act = function(unit, order) return move { posts = unit:posts_around(order.target), pace = "run" } end,
  },
}
