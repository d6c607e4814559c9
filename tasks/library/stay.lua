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

condition "a spacing" {
  says = "the spacing can be kept",
  fails = "the spacing must be from 1 to 30 metres",
  measure = function(_, order) return not order.apart or order.apart >= 1 and order.apart <= 30 end,
}

task "spread out" {
  phrase = "spread out [to {apart:number} {metres:metres|m}]",
  synonyms = { "disperse" },
  help = "Stay where you are, with 10 m between men or as many as you say, so that one bomb cannot catch many.",
  says = "spread out",
  doing = "spreading out",
  units = { "platoon", "squad", "team" },
  needs = { "a spacing" },
  endless = true,

  method "all round" {
    act = function(unit, order) return move { posts = unit:posts_dispersed(order.apart or 10) } end,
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
