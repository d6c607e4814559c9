-- ## Schemes

---@class Scheme

---@class SchemeSpec
---@field because string # The principle behind it
---@field plans fun(problem: Problem) # Proposes each course of action that it has for a problem, if it has any

--- A scheme of manoeuvre, for `solve`. One with a built-in scheme's name replaces it.
---@param name string
---@return fun(spec: SchemeSpec): Scheme
function scheme(name) end

--- All that blue's commander has been told. Each search gives its best places first, and may give none.
---@class Problem
---@field units OwnUnit[] # Those that stand directly under the company
---@field objectives { goal: string, site?: Site, unit?: string }[] # Those that must be met. A goal is the name of its field, such as "cleared"
---@field enemy { site: Site, size: integer, moves: boolean, mounted: boolean }[] # As the order describes him
---@field bombs integer # The explosive rounds that can be called for
---@field smoke integer # The smoke rounds
---@field time_limit number # In seconds
local problem = {}

--- Places that overlook a target from between two ranges, and can be reached from a site with little in the enemy's view.
---@param target Site
---@param from Site
---@param nearest number
---@param furthest number
---@param most integer
---@return Site[] places
function problem:firing_places(target, from, nearest, furthest, most) end

--- The last dead ground before a target, on different sides of it and no nearer than some metres.
---@param target Site
---@param from Site
---@param nearest number
---@param most integer
---@return Site[] places
function problem:assault_positions(target, from, nearest, most) end

--- Houses and other places near one that is to be held, which can fire on the ground between it and the enemy.
---@param held Site
---@param enemy Site
---@param most integer
---@return Site[] places
function problem:posts(held, enemy, most) end

--- Places to go through the named obstacles before a target, each with the dead ground short of it.
---@param target Site
---@param from Site
---@param most integer
---@return { gap: Site, cover: Site, obstacles: string[] }[] breaches
function problem:breaches(target, from, most) end

--- Points evenly along the enemy's likely way between two sites.
---@param from Site
---@param to Site
---@param count integer
---@param mounted? boolean
---@return Site[] places
function problem:enemy_way(from, to, count, mounted) end

--- How long the best way on foot takes, and how much of it the enemy can see.
---@param from Site
---@param to Site
---@return number seconds, number exposed_metres
function problem:march(from, to) end

---@class Proposal
---@field idea string # How it differs from the scheme's other courses, in a sentence
---@field phases string[] # Their names
---@field starts? string[] # How each starts. The first starts at H-hour and the rest when ready, unless this says
---@field rows { [integer]: string, made_of?: string }[] # Each is a unit's name, and then its order for each phase

--- Adds a course of action to those that are war-gamed.
---@param course Proposal
function problem:propose(course) end

--- A place that an order can name. One that is not on the map is drawn in each plan that names it.
---@class Site
---@field name string # To write in an order
---@field x number # Metres east
---@field y number # Metres north
---@field has_inside boolean # Whether it is a building or an area
---@field is_building boolean # Whether it is the first of those

---@class OwnUnit
---@field name string # To head a row with
---@field arm string # Such as "infantry", "weapons", "mortars" or "engineers"
---@field echelon string # Such as "platoon"
---@field kind "foot"|"armed vehicles"|"transport"|"drone"|"commander" # How it gets about and fights
---@field size integer # Its people, or its vehicles
---@field site Site # Where it starts
---@field parts OwnUnit[] # Its squads or teams
