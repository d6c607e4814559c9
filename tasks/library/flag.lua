-- Capture the flag. Whoever stops at the other side's flag takes it, and wins by bringing it to his own side's field.

condition "a flag" {
  says = "both sides have a flag",
  fails = "this mission has no flags",
  measure = function(unit) return unit:flag "enemy" ~= nil and unit:flag "own" ~= nil end,
}

condition "flag in hand" {
  says = "{unit} has their flag",
  fails = "{unit} does not have their flag",
  measure = function(unit) return unit:flag("enemy").held end,
}

condition "flag for the taking" {
  says = "their flag is there for the taking",
  fails = "another of ours has their flag",
  measure = function(unit) return unit:flag("enemy").state ~= "taken" end,
}

local function run_to(place)
  return function(unit) return move { posts = unit:posts_at(place(unit)), pace = "run", stay = "10:00" } end
end

local function home(unit) return unit:flag("own").home end

task "capture the flag" {
  phrase = "capture the flag",
  help = "Go to the other side's flag, wherever it lies, and bring it home.",
  needs = { "a flag" },
  reactive = true,

  method "bring it home" { when = { "flag in hand" }, report = "We have their flag", act = run_to(home) },
  method "go and get it" { when = { "flag for the taking" }, act = run_to(function(unit) return unit:flag("enemy").at end) },
  method "cover the way home" { act = run_to(home) },
}
