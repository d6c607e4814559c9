-- Remedies for a defence. As those for an attack, each changes one thing, and goes only by the plan and the map.

local basics, Plan = require "staff/basics", require "staff/plan"
local apart, bearing, turn, where = basics.apart, basics.bearing, basics.turn, basics.where

-- Lists the step with which each unit first takes up a position.
local function posts_in(plan)
  local seen = {}
  return where(plan:find(Plan.DEFENCES), function(step)
    local is_first = not seen[step.unit.name] and step.unit.size > 0
    seen[step.unit.name] = true
    return is_first
  end)
end

-- Returns the posts of the plan, the place that is to be held, and the enemy who is to come for it.
-- It returns nothing for a plan that is no defence.
local function appreciate(problem)
  local posts = posts_in(Plan.of(problem))
  local held = basics.sites_for(problem, "holds")[1]
  local enemy = held and posts[1] and basics.attacker_of(problem, held)
  if enemy then return posts, held, enemy.site end
end

local function verb_of(post) return post.task == "dig in" and "dig in at " or "defend " end

local function resite(post, site, facing) post.text = verb_of(post) .. site.name .. " facing " .. facing.name end

-- Returns a part of a post's unit that can be sent elsewhere, or nil.
local function spare_part(plan, post, nth)
  local parts = where(post.unit.parts, function(part) return #plan:steps_of(part) == 0 end)
  return #parts > nth and parts[#parts + 1 - nth] or nil
end

remedy "The posts could not help each other" {
  because = "Each post must be able to fire on the ground in front of the next, or he takes them one by one.",
  plans = function(problem)
    local IN_REACH, SAME_PLACE = 150, 30
    local posts, held, enemy = appreciate(problem)
    if not posts then return end
    local sites = problem:posts(held, enemy, 4)
    local function is_cut_off(post) return apart(post.target, held) > IN_REACH end
    local cut_off = where(posts, is_cut_off)

    for shift = 0, #posts > 1 and #cut_off > 0 and #sites - 1 or -1 do
      local plan, moved = Plan.of(problem), {}
      local is_held = #where(posts, function(post) return apart(post.target, held) < 2 * SAME_PLACE end) > 0
      for i, post in ipairs(where(posts_in(plan), is_cut_off)) do
        local site = i == 1 and not is_held and held or sites[(i + shift) % #sites + 1]
        post.text = basics.hold(post.unit, site, enemy)
        moved[i] = post.unit.name .. " at " .. site.name
      end
      local fault = "The plan put %s %d m from %s, too far off for the posts to cover each other."
      local off = apart(cut_off[1].target, held)
      plan:propose(fault:format(cut_off[1].unit.name, off - off % 10, held.name), ("Put %s."):format(basics.listed(moved)))
    end

    local is_huddle = #where(posts, function(post) return apart(post.target, posts[1].target) > SAME_PLACE end) == 0
    for _, site in ipairs(is_huddle and sites or {}) do
      local plan = Plan.of(problem)
      local own = posts_in(plan)
      local part = #own == 1 and own[1].unit.echelon == "platoon" and spare_part(plan, own[1], 1)
      local post = part and plan:add(part, own[1].phase, "") or own[2]
      if post then
        post.task = own[1].task
        resite(post, site, enemy)
        plan:propose(
          ("The plan put everyone at %s, so nobody could fire on its attackers from the side."):format(own[1].target.name),
          ("Put %s at %s."):format(post.unit.name, site.name))
      end
    end
  end,
}

remedy "An obstacle was not watched" {
  because = "Wire and mines only hold him still. It is the fire on them that stops him.",
  plans = function(problem)
    local posts, held, enemy = appreciate(problem)
    local unwatched = where(posts and problem:obstacles(enemy, held) or {}, function(crossing)
      return #where(posts, function(post) return problem:sees(post.target, crossing) end) == 0
    end)[1]

    for _, site in ipairs(unwatched and problem:firing_places(unwatched, held, 60, 220, 3) or {}) do
      local plan = Plan.of(problem)
      local post = basics.least(posts_in(plan), function(other) return apart(other.target, site) end)
      resite(post, site, unwatched)
      plan:propose(
        "No post could see the obstacle that lay across the enemy's way.",
        ("Put %s at %s, which overlooks it."):format(post.unit.name, site.name))
    end
  end,
}

remedy "A flank was left open" {
  because = "He comes by the covered way, and men who face another way see him too late.",
  plans = function(problem)
    local IN_ARC = 55
    local posts, held, enemy = appreciate(problem)
    if not posts then return end
    local function faces(post, site)
      local front = post.bearing or bearing(post.target, post.facing or enemy)
      return turn(front, bearing(post.target, site)) < IN_ARC
    end

    for _, way_in in ipairs(basics.joined(problem:approaches(held, enemy, 2), { enemy })) do
      if #where(posts, function(post) return faces(post, way_in) end) == 0 then
        local fault = ("No post faced %s, which the enemy could reach unseen."):format(way_in.name)
        local plan = Plan.of(problem)
        local nearest = basics.least(posts_in(plan), function(post) return apart(post.target, way_in) end)
        resite(nearest, nearest.target, way_in)
        plan:propose(fault, ("Have %s face %s."):format(nearest.unit.name, way_in.name))
      end
    end
  end,
}

local function stands_in_the_open(post)
  return post.unit.kind == "foot" and not post.target.is_shelter
end

remedy "The men were not dug in" {
  because = "Bombs and bullets hurt a fifth as many men in holes as above the ground.",
  plans = function(problem)
    local plan = Plan.of(problem)
    local bare = where(posts_in(plan), function(post) return post.task ~= "dig in" and stands_in_the_open(post) end)
    if #bare == 0 or #basics.sites_for(problem, "cleared") > 0 then return end

    for _, post in ipairs(bare) do post.text = "dig in at " .. post.target.name .. (post.text:match(" facing .*") or "") end
    plan:propose(
      ("The plan had %s wait at %s above the ground."):format(bare[1].unit.name, bare[1].target.name),
      "Order dig in, which defends the place too.")
  end,
}

remedy "The men dug in" {
  good = true,
  because = "Bombs and bullets hurt a fifth as many men in holes as above the ground.",
  plans = function(problem)
    local plan = Plan.of(problem)
    local dug = where(posts_in(plan), function(post) return post.task == "dig in" and stands_in_the_open(post) end)
    for _, post in ipairs(dug) do post.text = post.text:gsub("^dig in at ", "defend ") end
    if #dug > 0 then plan:propose(("%s used its time to dig."):format(dug[1].unit.name), "Above the ground") end
  end,
}
