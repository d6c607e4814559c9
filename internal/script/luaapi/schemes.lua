-- ## Schemes

---@class Scheme

---@class SchemeSpec
---@field because string # The principle behind it
---@field plans fun(problem: Problem) # Proposes each course of action that it has for a problem, if it has any

--- A scheme of manoeuvre, for `solve`. One with a built-in scheme's name replaces it.
---@param name string
---@return fun(spec: SchemeSpec): Scheme
function scheme(name) end

---@class RemedySpec
---@field because string # The principle behind it
---@field good? boolean # It proposes the plan without one of its merits, so that the coach can prove that merit
---@field plans fun(problem: Problem) # Proposes the plan with one mistake put right, in each way that there is

--- A cure for one mistake in a plan, which the coach tries. It has the name of that mistake's finding.
---@param name string
---@return fun(spec: RemedySpec): Scheme
function remedy(name) end

---@class ReactionSpec
---@field because string # The principle behind it
---@field finding? string # The name of the coach's lesson, when it would have done better
---@field plans fun(problem: Problem) # Gives each set of orders that it has for the moment

--- Something to order in the middle of a fight, which a veteran opponent and the coach both weigh.
---@param name string
---@return fun(spec: ReactionSpec): Scheme
function reaction(name) end

--- A beginner's reaction. A novice opponent follows the first that has any orders, and weighs nothing.
---@param name string
---@return fun(spec: ReactionSpec): Scheme
function impulse(name) end

--- All that a commander knows. Each search gives its best places first, and may give none.
---@class Problem
---@field units OwnUnit[] # Those that stand directly under the company
---@field objectives { goal: string, site?: Site, unit?: string }[] # Those that must be met. A goal is the name of its field, such as "cleared"
---@field enemy { site: Site, size: integer, moves: boolean, mounted: boolean, reported: boolean }[] # As the order describes him, or as he has been reported
---@field bombs integer # The explosive rounds that can be called for
---@field smoke integer # The smoke rounds
---@field time_limit number # In seconds
---@field under_way boolean # Whether the fight has begun. No row can then be `made_of` others
---@field phases { name: string, starts: string }[] # Those of the plan that there is already. Under way, the first is what each unit has in hand
---@field steps PlanStep[] # Every command of that plan, phase by phase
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

--- The dead ground from which an enemy at a site would assault a place.
---@param held Site
---@param enemy Site
---@param most integer
---@return Site[] places
function problem:approaches(held, enemy, most) end

--- Where an enemy who comes straight for a place meets each obstacle that is known.
---@param enemy Site
---@param held Site
---@return Site[] places
function problem:obstacles(enemy, held) end

--- Whether men who hold one site can fire on a man at another.
---@param from Site
---@param to Site
---@return boolean sees
function problem:sees(from, to) end

--- The point that is some metres from one site toward another.
---@param from Site
---@param to Site
---@param metres number
---@return Site place
function problem:toward(from, to, metres) end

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

--- How long the best way on foot takes, or the way along a route, and how much of it the enemy can see.
---@param from Site
---@param to Site
---@param route? Site
---@return number seconds, number exposed_metres
function problem:march(from, to, route) end

---@class Proposal
---@field idea string # How it differs from the scheme's other courses, in a sentence
---@field fault? string # For a remedy, what is wrong with the plan, in a sentence
---@field phases string[] # Their names
---@field starts? string[] # How each starts. The first starts at H-hour and the rest when ready, unless this says
---@field rows { [integer]: string, made_of?: string }[] # Each is a unit's name, and then its order for each phase

--- Adds a course of action to those that are war-gamed.
---@param course Proposal
function problem:propose(course) end

---@class Orders
---@field idea string # What they are, in a sentence
---@field fault? string # What would be wrong without them, in a sentence
---@field orders string[][] # Each is a unit's name, and then its order

--- Adds some orders, which interrupt the plan, to the courses that are war-gamed.
---@param course Orders
function problem:order(course) end

---@class PlanStep
---@field unit string # Whose it is
---@field phase integer # From 1
---@field task string # The task's name, such as "clear building"
---@field text string # As it is written
---@field target? Site # The place that it is about
---@field from? Site # Where it is done from
---@field route? Site # The way that it names
---@field facing? Site # The place that it faces
---@field bearing? number # The point of the compass that it faces, in degrees
---@field seconds? number # How long it lasts
---@field kind? string # "smoke" or "illumination", for such a fire

--- A place that an order can name. One that is not on the map is drawn in each plan that names it.
---@class Site
---@field name string # To write in an order
---@field x number # Metres east
---@field y number # Metres north
---@field has_inside boolean # Whether it is a building or an area
---@field is_building boolean # Whether it is the first of those
---@field is_shelter boolean # Whether it has a building or an earthwork to fight from

---@class OwnUnit
---@field name string # To head a row with
---@field arm string # Such as "infantry", "weapons", "mortars" or "engineers"
---@field echelon string # Such as "platoon"
---@field kind "foot"|"armed vehicles"|"transport"|"drone"|"commander" # How it gets about and fights
---@field size integer # Its people, or its vehicles, who can fight
---@field lost integer # Those who no longer can
---@field urgent integer # Its wounded who will die unless they are evacuated
---@field seats integer # The room in its vehicles
---@field under_fire boolean # Whether it has been shot at in the last half minute
---@field site Site # Where it is
---@field parts OwnUnit[] # Its squads or teams
