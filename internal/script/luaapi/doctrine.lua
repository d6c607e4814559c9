-- ## Task files

---@alias Order table<string, Place|Unit|number|string> # The slots of a task's wording. What it is about is always `target`

---@class Posts
---@class Action
---@class Step
---@class Method
---@class Need

---@class ConditionSpec
---@field measure fun(unit: Unit, order: Order): number|boolean # The measurement
---@field at_least? number # The threshold. With neither this nor at_most, the measure must be true
---@field at_most? number # The threshold
---@field says? string # A clause for when it holds, with {unit} and {target}
---@field fails? string # One for when it does not. It defaults to says with "not"
---@field shown_as? string # Words for the value, with one of {value}, {percent}, {metres}, {degrees} or {time}
---@field because? string # The principle behind it

--- A named measurement. It is recorded with its value whenever a choice turns on it, and answers are made from its wording.
---@param name string
---@return fun(spec: ConditionSpec)
function condition(name) end

---@class WorkSpec
---@field [integer] Method # One or more. The first whose conditions hold is chosen
---@field says? string # Its wording, like "clear {target}". It defaults to the phrase or the name
---@field doing? string # Like "clearing {target}"
---@field units? ("platoon"|"squad"|"team"|"vehicle")[] # Who may do it. By default, any
---@field needs? (string|Need)[] # Conditions that gate its start
---@field achieves? string # Its goal. It is complete at once if that holds already, and not complete until it does
---@field not_needed_if? string # A condition that makes it complete at once, for a task that has no goal
---@field goal_parts? string[] # Conditions that its goal comes down to. If the goal is missed, those that fail are given as the reason
---@field abandon_unless? string[] # Conditions that must hold throughout, with three seconds' grace
---@field endless? boolean # It reports "in position", and goes on until it is cancelled
---@field ready_when? string[] # Conditions without which people at their posts are not "in position", and say why
---@field reactive? boolean # It measures its methods again each second, and changes when another becomes the first choice

---@class TaskSpec: WorkSpec
---@field phrase? string # How it is ordered, like "search {target:building} [by {route:route}]". Brackets may be left out. A slot takes a place, point, area, building, line, route, code, number, time, direction, unit, vehicle, vehicles or ship, or one of some words with bars between. A time comes as seconds, and a direction as a place or a point of the compass. The plan screen draws a slot named from as a place to fire from, or in a task that has a goal as a place to go by. A task with no phrase is only a step
---@field help? string # A line of help
---@field synonyms? string[] # Other words for it. Whoever starts an order with one is pointed to its phrase
---@field in_place? boolean # The unit does not go to its target, so a plan draws and times no move
---@field fires? boolean # The unit fires on its target, so a plan counts it as support
---@field fallback? string # The task that a unit takes up after abandoning an order for this one
---@field mounted? boolean # It can be ordered aboard a vehicle
---@field dismounts? boolean # Passengers do it before any task that is not mounted
---@field naval? boolean # It can be ordered only in a mission with ships

--- Something that a unit can do.
---@param name string
---@return fun(spec: TaskSpec)
function task(name) end

---@class DrillSpec: WorkSpec
---@field during string[] # The tasks that it breaks into, whose order it is given. "idle" is no task, and "any" is every one
---@field when string[] # Conditions that must all hold. They are measured every two seconds, as far as the first that fails
---@field every? Time # The least time from one to the next, 30 seconds unless given
---@field replaces? boolean # The unit gives its order up. Otherwise it plans its task afresh afterwards
---@field report? string # Said on the radio when it begins, with the reasons

--- A task that a unit takes up unasked.
---@param name string
---@return fun(spec: DrillSpec)
function drill(name) end

---@class NeedSpec
---@field of? fun(order: Order): Place? # Measures it on another target
---@field wait? Time # Limits the wait
---@field when? string # A condition. Unless that holds as the task is made, the need lapses

--- A condition among a task's needs, with more said of it.
---@param condition string
---@return fun(spec: NeedSpec): Need
function need(condition) end

---@class MethodSpec
---@field when? string[] # Conditions that must all hold
---@field waives? string[] # Needs that it lifts from everything beneath it
---@field report? string # Said on the radio when it is chosen, with the reasons
---@field steps? fun(unit: Unit, order: Order): (Step|false)[] # Gives its steps
---@field act? fun(unit: Unit, order: Order): Action # Gives one primitive, in place of steps

--- One way to do a task.
---@param name string
---@return fun(spec: MethodSpec): Method
function method(name) end

--- A task for a unit, as a part of another. A step for false is left out.
---@param unit Unit|false
---@param task string
---@param order? Order
---@return Step|false
function step(unit, task, order) end

-- ## Primitives

---@class Going
---@field posts Posts # Where each man goes, and what he watches from there
---@field along? Place # A route to keep to
---@field formation? "column"|"wedge"|"line"|"bound" # On the way
---@field open_order? boolean # They keep twice as far apart where the ground is open
---@field lead? number # The metres by which their first team goes ahead
---@field pace? "walk"|"run"|"crawl" # How fast
---@field urgent? boolean # Nobody stops to fight
---@field assault? boolean # They press on under heavier fire, and suppress whenever they are still
---@field falls_back? boolean # Men who are pinned crawl on. With bring_wounded, they leave those who lie in the enemy's view
---@field opens_at? number # The metres beyond which nobody fires first. With hold_fire, nobody fires beyond it at all
---@field rate? "sustained"|"rapid" # How fast they fire, if there is no reason to fire faster
---@field sudden? Time # The task is abandoned if it is not done in this time, or as soon as a man falls. The task above it is then planned afresh
---@field dig? boolean # They dig in at their posts whenever it is quiet
---@field face? boolean # A vehicle with a thick front turns that to what it watches
---@field hold_fire? boolean # Nobody fires first
---@field enough? number # The task is done once this share of them are at their posts. The rest keep coming
---@field stay? Time # How long they stay before the task is done
---@field bring_wounded? boolean # They carry their wounded along

---@class MoveSpec: Going
---@field grenade? Place # A room to throw one into first
---@field rope? boolean # A helicopter hovers at its post, to let men down

--- The soldiers go to their posts. A vehicle drives or flies to its own.
---@param spec MoveSpec
---@return Action
function move(spec) end

---@class FireSpec: Going
---@field at Place # What they fire on
---@field blind? boolean # They fire on it though no enemy is known to be there

--- They do the same, and then suppress a place.
---@param spec FireSpec
---@return Action
function fire(spec) end

---@class FollowSpec
---@field unit Unit # Whom
---@field pace? "walk"|"run" # How fast

--- They stay close to another unit. Give the task `endless`, and that unit as its `target`.
---@param spec FollowSpec
---@return Action
function follow(spec) end

---@class MountSpec
---@field vehicle Unit # It must be at rest
---@field wounded_only? boolean # They load their wounded, and stay off themselves
---@field pace? "walk"|"run" # How fast

--- They board a vehicle, with their wounded.
---@param spec MountSpec
---@return Action
function mount(spec) end

---@class DismountSpec
---@field side? "left"|"right" # Which door

--- They get off.
---@param spec DismountSpec
---@return Action
function dismount(spec) end

---@class Nothing

---@class AidSpec
---@field if_safe? boolean # They leave those who lie in a known enemy's view

--- They dress each wound.
---@param spec AidSpec
---@return Action
function give_aid(spec) end

---@class CarrySpec
---@field to Place # Where

--- They also carry each casualty to a place, and come back.
---@param spec CarrySpec
---@return Action
function carry_wounded(spec) end

--- They even out their rounds.
---@param spec Nothing
---@return Action
function share_ammunition(spec) end

---@class AtSpec
---@field at Place # Where

--- They fill up at a place.
---@param spec AtSpec
---@return Action
function draw_ammunition(spec) end

---@class MunitionSpec: AtSpec
---@field smoke? boolean # Smoke, and not high explosive
---@field count? integer # How many
---@field stay? Time # How long they wait afterwards

--- They throw grenades up to 30 m toward a place.
---@param spec MunitionSpec
---@return Action
function throw(spec) end

--- They call for bombs on a place, and do not wait for them. It needs no observer.
---@param spec MunitionSpec
---@return Action
function call_mortars(spec) end

---@class BreachSpec: AtSpec
---@field hold_fire? boolean # Nobody fires first

--- They line the wall at that place while one lays a charge.
---@param spec BreachSpec
---@return Action
function breach(spec) end

---@class GunsSpec: AtSpec
---@field kind? "explosive"|"smoke"|"illumination" # What is fired
---@field guns? "any"|"mortars"|"artillery" # What fires it

---@class CallSpec: GunsSpec
---@field count? integer # How many rounds
---@field lasts? Time # For how long. With a count too, those are spread over it
---@field danger_close? boolean # It does not stop when friends come close
---@field final? boolean # It is a final protective fire, and comes before any other

--- They fire their own mortars on a place, or call on the side's guns. It is done when the last round lands. One that lasts a time is in position from the first.
---@param spec CallSpec
---@return Action
function call_for_fire(spec) end

---@class PlanFireSpec: AtSpec
---@field final? boolean # It is for a final protective fire
---@field stay? Time # How long that takes

--- They make the place a planned target.
---@param spec PlanFireSpec
---@return Action
function plan_fire(spec) end

---@class LaneSpec
---@field through Place # Wire or a minefield, or a place at or beyond one that is known
---@field at? Place # Where the lane is to be
---@field hold_fire? boolean # Nobody fires first

--- One man goes up and lays a charge, which opens the next stretch of a lane.
---@param spec LaneSpec
---@return Action
function blow_lane(spec) end

---@class LaySpec: AtSpec
---@field what? "wire"|"mines" # What is laid

--- They lay all that they carry, along the place or across the enemy's way through it.
---@param spec LaySpec
---@return Action
function lay(spec) end

---@class FlySpec
---@field watch? Place # A place to watch from the air
---@field strike? Place # A place to dive on

--- A drone takes off. With neither field, it comes back to its operator.
---@param spec FlySpec
---@return Action
function fly(spec) end

---@class EscortSpec
---@field to Place # Where the prisoners go
---@field within? number # How many metres off they are fetched from, 150 unless given

--- Two men or more take the prisoners back, and then return. It is done as soon as they have set out.
---@param spec EscortSpec
---@return Action
function escort_prisoners(spec) end

--- The unit sends its place, its strength and its ammunition.
---@param spec Nothing
---@return Action
function report(spec) end

--- They let the rest of the side know.
---@param spec AtSpec
---@return Action
function call_for_help(spec) end

--- They give themselves up.
---@param spec Nothing
---@return Action
function surrender(spec) end

---@class SteerSpec
---@field member? integer # One man, in place of them all
---@field speed? number # Metres a second
---@field turn? number # Degrees a second
---@field climb? number # Metres a second
---@field behaviour? string # A formation, "none" or "hold"
---@field joined? boolean # Whether that man is with the unit

--- They follow the team panel's controls.
---@param spec SteerSpec
---@return Action
function steer(spec) end

---@class HelmSpec
---@field heading? number # Her course
---@field knots? number # Her speed
---@field flying? boolean # The flying course, in place of those
---@field guide? Place # A ship to keep station on
---@field starboard? number # Her station's metres to starboard of the guide
---@field ahead? number # And ahead of her
---@field loads? integer # How many to pass by highline

--- A ship holds a course or a station.
---@param spec HelmSpec
---@return Action
function helm(spec) end

-- ## Units and places

---@alias Direction Place|string|number # A place to take the bearing of, a point of the compass such as "north-east", or degrees from north

--- A unit, as its platoon knows it. It can be given wherever a place is wanted.
---@class Unit
---@field name string # Its name
---@field echelon "platoon"|"squad"|"team"|"vehicle" # Its kind
---@field size integer # Its people
---@field fit integer # Those who can act
---@field armed integer # Those who are fit and have ammunition
---@field pinned integer # Those who are keeping their heads down
---@field living integer # Those who are alive and not prisoners
---@field wounded integer # Those who must be carried
---@field untreated integer # Wounds that are not dressed
---@field shot_at integer # Those whom rounds have just come near
---@field stalked_from? number # The bearing of any fire in the last half minute that could pierce its vehicles
---@field firing integer # Those who have fired in the last half minute
---@field aboard integer # Those in a vehicle, or a vehicle's passengers
---@field on_foot integer # Those who are not
---@field grenades integer # What it carries
---@field smoke integer # What it carries
---@field charges integer # What it carries
---@field wire integer # The coils that it carries
---@field mines integer # The pieces of a minefield that it can lay
---@field dug_in integer # Those who were told to dig, and have no more to do
---@field under_cover integer # Those who have trees or a roof over them, or are below the ground
---@field nearest_drone number # The metres to an enemy drone that has just been seen or heard, or 8,000
---@field final_target Place? # The nearest place on which a final protective fire is planned
---@field ground_held Place # The trench or the building that it is in, or else where it is
---@field origin Place # Where it came onto the map
---@field likely_approach string # The point of the compass that a counter-attack is likeliest from
---@field own_vehicles Unit|false # Those of a mechanised unit that can still move
---@field bombs integer # What the side's mortars and artillery have left
---@field smoke_bombs integer # What the side's mortars and artillery have left
---@field morale number # From 0 to 1
---@field strain number # Its suppression over the last minute or so, from 0 to 1
---@field enemies_upon integer # Enemies who have lately been seen or heard within 40 m of it
---@field reach number # The greatest range of its weapons
---@field safe_to_dress integer # Those of to_dress who lie out of the view of any known enemy, and can be reached under cover
---@field quiet_for number # Seconds since it was shot at or noticed an enemy within 80 m
---@field ammunition_gap number # The share of a load by which its neediest man is behind
---@field handed_over integer # Its wounded whom a vehicle has evacuated to somewhere far from it
---@field to_dress integer # Wounds for it to dress: of its own and those among them or, with none, of the rest of its side
---@field leaders Unit|false # Its own leaders, without its sub-units
---@field vehicles Unit[] # The vehicles that it is, or else those that it is aboard
---@field parts fun(self: Unit, echelon: "squad"|"team"): Unit[] # Its sub-units of that kind, or itself if it has none
---@field any fun(self: Unit, echelon: "squad"|"team"): Unit # Whichever of those is fit, free and nearest when the step starts
---@field split fun(self: Unit, shares: table<string, integer|"rest">): table<string, Unit> # Its sub-units shared out by purpose. The leaders go with the rest
---@field position fun(self: Unit): Place # Where it is
---@field distance_to fun(self: Unit, place: Place): number # Metres
---@field metres_between fun(self: Unit, place: Place, other: Place): number # From the edge of the first
---@field bearing_from fun(self: Unit, place: Place): number # The degrees from north at which it lies from the place
---@field toward fun(self: Unit, place: Place, direction: Direction, metres: number): Place # The spot that far from the place
---@field metres_on_foot_to fun(self: Unit, place: Place): number # The length of the shortest way there
---@field in_view fun(self: Unit, place: Place): boolean # Whether a known or suspected enemy could see a man who knelt in the middle of it
---@field open_ground_to fun(self: Unit, place: Place): number # The metres of the best way there that the enemy can see
---@field can_reach fun(self: Unit, place: Place): boolean # Whether there is a way
---@field can_see fun(self: Unit, place: Place, from: Place): boolean # Whether the ground allows it
---@field count_at fun(self: Unit, place: Place): integer # Its living who have got there or been set down for it
---@field wounded_at fun(self: Unit, place: Place): integer # Its wounded who are there or aboard
---@field to_bring fun(self: Unit, place: Place): integer # Casualties for it to bring there, chosen in the same way
---@field share_cleared fun(self: Unit, place: Place): number # From 0 to 1
---@field share_of_exits_watched fun(self: Unit, building: Place): number # From 0 to 1
---@field share_facing fun(self: Unit, place: Place): number # The share of its men whose sector takes the place in
---@field enemies_in fun(self: Unit, place: Place): Place[] # Known enemies
---@field enemy_at fun(self: Unit, place: Place): Place? # The nearest of those, or for a point or a line one within 20 m of it
---@field enemy_covering fun(self: Unit, building: Place): Place? # The nearest enemy outside it who has lately fired, and can see one of its doors
---@field is_held fun(self: Unit, place: Place): boolean # Whether the enemy is known to be there, or the order says that he is
---@field nearest_threat fun(self: Unit): Place? # The nearest enemy who is known, or whom the order warns of
---@field supporters fun(self: Unit, place: Place): integer # How many others of its side are in position to fire on the place, and able to
---@field enemies_near fun(self: Unit, place: Place, metres: number, seconds: number): integer # How many have been seen or heard to fire that near, that recently
---@field nearest_enemy fun(self: Unit, seconds: number): Place? # The nearest such enemy
---@field call_heard fun(self: Unit, seconds: number): Place? # The last call for help
---@field nearest_friend fun(self: Unit, place: Place): number # Metres from the place
---@field civilians_near fun(self: Unit, place: Place, metres: number): integer # Known civilians
---@field prisoners_near fun(self: Unit, place: Place, metres: number): integer # Enemies who are known to have given up
---@field buildings_in fun(self: Unit, place: Place): Place[] # Those that have a way in
---@field rooms_of fun(self: Unit, floor: Place): { target: Place, from?: Place }[] # Outward from the nearest way in
---@field refuge fun(self: Unit, metres: number): Place? # A building further from the enemy
---@field wall_before fun(self: Unit, place: Place): Place? # The spot to breach
---@field breach_of fun(self: Unit, obstacle: Place, at?: Place): { foot: Place, behind: number, left: number, charges: integer }? # The next stretch of a lane: where its charge is laid from, the bearing back from there, the metres still blocked, and the charges that would do
---@field is_lane fun(self: Unit, place: Place): boolean # Whether it is in a lane through an obstacle, or at its mouth
---@field guns_for fun(self: Unit, call: GunsSpec): { rounds: integer, out_of_range: number, clear_by: number }? # The guns that would answer: their rounds of that kind, the metres by which the place is out of range, and how far from it friends must be
---@field is_observed fun(self: Unit, place: Place): boolean # Whether anyone of the side could see rounds fall there
---@field is_planned fun(self: Unit, place: Place): boolean # Whether it is a planned target
---@field target_for_bombs fun(self: Unit, place: Place, metres: number, clear_by: number): Place? # The biggest group of the enemy that has just been seen near it, and is that far from friends
---@field overhead_cover fun(self: Unit, metres: number): Place? # The nearest wood or building
---@field prisoners_to_fetch fun(self: Unit, metres: number): integer # Those near it who have no guard
---@field bays_to_clear fun(self: Unit, trench: Place): Place[] # In the order to take them
---@field is_bay_clear fun(self: Unit, bay: Place): boolean # Whether it has been entered, and no enemy is known in it
---@field grenade_spot fun(self: Unit, trench: Place, bay: Place, metres: number): Place # Where to throw for a bay, so far from friends if that can be
---@field has_supplies fun(self: Unit, place: Place): boolean # Whether there is ammunition there
---@field flag fun(self: Unit, whose: "own"|"enemy"): { at: Place, home: Place, state: string, held: boolean }? # A flag
---@field shelter_near fun(self: Unit, place: Place, metres: number): Place # A place out of the enemy's sight
---@field firing_place fun(self: Unit, target: Place, side?: Direction, assault?: Place): Place? # A sheltered place from which the target can be seen, clear of the way to an assault position
---@field firing_house fun(self: Unit, target: Place): Place? # A house near by whose windows bear on the target, and that can be reached under cover
---@field assault_position fun(self: Unit, target: Place, side?: Direction, support?: Place): Place? # A place out of the target's sight and near it, to a flank of the support
---@field alternate_position fun(self: Unit, place: Place): Place? # Another sheltered spot of the place that bears on the nearest enemy
---@field rally_point fun(self: Unit, metres: number, back?: number): Place # The nearest place that is out of the enemy's sight, and not toward him or at least so much further from him
---@field vantages fun(self: Unit, building: Place, n: integer): Place[] # Places that watch a building's doors
---@field posts_here fun(self: Unit): Posts # Where they stand
---@field posts_facing fun(self: Unit, place: Place): Posts # Where they stand, turned toward the place
---@field posts_to_assault fun(self: Unit, place: Place): Posts # In line across it, or along a building's wall beside the door
---@field posts_to_defend fun(self: Unit, place: Place, facing?: Direction): Posts # At its windows or in a line, with the guns on the approach
---@field posts_at fun(self: Unit, place: Place): Posts # Gathered there, or outside a building
---@field posts_around fun(self: Unit, place: Place): Posts # In a ring, facing outward
---@field posts_at_windows fun(self: Unit, place: Place): Posts # At the windows of its buildings
---@field posts_covering_doors fun(self: Unit, toward: Place): Posts # Each in a corner of the room that he is in, covering its door on that side
---@field posts_in fun(self: Unit, room: Place): Posts # In the corners
---@field posts_overlooking fun(self: Unit, place: Place, from: Place): Posts # In a line that can see the place
---@field posts_in_file fun(self: Unit, trench: Place, bay: Place): Posts # The nearest man in the bay, and the rest behind him
---@field posts_dispersed fun(self: Unit, metres: number): Posts # That far apart, round where they are
---@field loads fun(self: Unit, vehicles: Unit, place?: Place): { vehicle: Unit, people: Unit }[] # One lift, without those who are at the place
---@field riders_of fun(self: Unit, vehicle: Unit): Unit|false # Those of it who are aboard
---@field flies boolean # Of a vehicle, as are all that follow
---@field floats boolean # Whether it is a ship
---@field armoured boolean # Whether only a piercing weapon can stop it
---@field is_drone boolean # Whether it is one
---@field operated boolean # Whether a drone has anyone to fly it
---@field jammed boolean # Whether its link is cut, or was in the last minute
---@field flying_time number # The seconds that all its batteries have left
---@field has_warhead boolean # Whether it can strike
---@field beyond_link fun(self: Unit, place: Place): number # The metres by which a place is out of its operator's reach
---@field can_move boolean # Whether it is not immobilised
---@field at_rest boolean # Whether people can get on and off
---@field loading boolean # Whether it is standing for them to do so
---@field roping boolean # Whether its ropes are down
---@field free_seats integer # How many
---@field least_knots number # The least that a ship can be ordered to make
---@field top_knots number # The most
---@field has_reached fun(self: Unit, place: Place): boolean # Whether it has stopped there, or as near as it could
---@field landing_spot fun(self: Unit, place: Place, metres: number, from_enemy?: number): Place? # The nearest spot that it can stop on, that far from known enemies
---@field roping_spot fun(self: Unit, place: Place): Place? # Where men can be let down there

--- Anything on the map that a task can be about. Where one is wanted, `{ x, y }` in metres will do.
---@class Place
---@field name string # As it reads in a sentence
---@field kind "point"|"area"|"line"|"route"|"way"|"building"|"floor"|"room"|"vehicle"|"unit" # Its kind
---@field x number # Metres east
---@field y number # Metres north
---@field radius number # Metres
---@field feature string # What it is on the map, such as "trench" or "wire". It is empty for a plain place
---@field footing "open"|"water"|"roof"|"trees"|"wall"|"slope" # What a helicopter would stand on
---@field in_water boolean # Whether it is a point in water, with no bridge over it
---@field vehicle? Unit # The vehicle that it is
---@field ship? Place # The ship that it is on
---@field flight_deck boolean # Whether that ship has one
---@field building? Place # Of a floor or a room
---@field floors Place[] # Of a building
---@field below? Place # The floor beneath
---@field ends? Place[] # Of a line or a route
