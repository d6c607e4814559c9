-- Staying somewhere. A task that has no end reports "in position".

task "hold" {
  phrase = "hold",
  synonyms = { "halt", "stop", "stay" },
  help = "Stay where you are, watch all round and fight back.",
  says = "hold position",
  mounted = true,
  endless = true,

  method "all round" {
    act = function(unit) return move { posts = unit:posts_here() } end,
  },
}

task "wait" {
  phrase = "wait {time:time}",
  help = "Hold for so long, and then go on with the rest of the order.",
  doing = "waiting {time}",
  mounted = true,

  method "all round" {
    act = function(unit, order) return move { posts = unit:posts_here(), stay = order.time } end,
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
