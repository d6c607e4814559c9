-- ## Mission files

---@alias Point [number, number] # Metres east and north of the map's south-west corner
---@alias Location string|Point # A place's name, or its coordinates
---@alias Time string|number # Like "90s", "5 min", "12:30", "H+5" (minutes) or "H+12:30". A number is seconds
---@alias Equipment "night vision"|"smoke"|"grenades"|"rockets"|"charges"|"ammunition"|string # Sights for everyone; two smoke grenades or charges for each leader; two grenades for each fighter; a launcher for each team; on a vehicle, enough to `resupply` anyone on foot; or whatever the mission adds to the catalog

---@class Feature
---@class Map
---@class Force
---@class Graphic
---@class Matrix
---@class Objective
---@class Trigger
---@class Room
---@class Hint
---@class Model

---@class MissionSpec
---@field map Map|string # A map, the name of its file beside the mission, or the shipped "kettleby"
---@field start? string # The date and local solar time, like "2026-05-14 06:10". With the map's origin it sets the sun and moon
---@field time_limit? Time # One hour unless given
---@field course_step? integer # Its place in the course, from 1. The menu lists the course in this order, with the trainee's progress
---@field teaches? string # The principle that it is about, in a few words
---@field lesson? string # The teaching point, which the review shows
---@field questions? boolean # Allows questions during the exercise
---@field doors? "shut"|"open" # How they start
---@field opord? Opord # The operation order that the trainee reads
---@field weather? Weather # Clear and calm unless given
---@field sea? Sea # The waves, if there are ships
---@field blue Side # The trainee's forces
---@field red? Side # The opponent's
---@field civilians? Force[] # Crowds and ships
---@field graphics? Graphic[] # Control measures
---@field red_plan? Matrix # What the opponent does
---@field opponent? "scripted"|"novice"|"veteran" # Who commands red. A scripted one only follows `red_plan`
---@field red_expects? Suspect[] # The enemy that red's commander has been told of. Without it, he guesses from his own plan
---@field sample_plan? Matrix # A plan that works
---@field bad_plan? Matrix # The plan that a trainee is tempted by
---@field objectives? Objective[] # The mission is won when all that are not optional are met
---@field triggers? Trigger[] # Scripts that run once
---@field tasks? string[] # Task files beside the mission, which add to the doctrine
---@field findings? (string|Finding)[] # Your own findings, or their files beside the mission
---@field hints? Hint[] # A guide for the trainee
---@field models? Model[] # Your own bodies, motions, vehicles and props
---@field landing_officer? LandingOfficer # Makes the trainee a ship's landing officer
---@field values? table<string, number> # Changes to the game values, like { ["fighter.skill"] = 1 }

--- The mission. A file holds one.
---@param title string
---@return fun(spec: MissionSpec)
function mission(title) end

---@class Weather
---@field visibility? number # Metres
---@field cloud? number # From 0 to 1
---@field rain? number # From 0 to 1
---@field wind_knots? number # The wind's speed
---@field wind_from? number # Degrees

---@class Opord
---@field situation? string # The enemy's strength and place
---@field ground? string # Under Situation: cover, obstacles and key ground
---@field weather? string # Under Situation: what the light and the weather mean for the fight
---@field most_likely? string # Under Situation: the enemy's likely course
---@field most_dangerous? string # Under Situation: his most dangerous course
---@field friendly? string # Under Situation: what the rest of the side is doing
---@field mission? string # Who does what, where and by when
---@field execution? string # The scheme, and any rules
---@field intent? string # Under Execution: the purpose, and how things must stand at the end
---@field fires? string # Under Execution: mortars and artillery
---@field timings? string # Under Execution
---@field sustainment? string # Supplies and casualties
---@field command? string # Command and signal
---@field sketch? Arrow[] # The movements on the order's sketch
---@field enemy? Suspect[] # The enemies that blue suspects. Without it, whatever is to be cleared is suspected

---@class Arrow
---@field label string # Such as "Most likely"
---@field from Location # Its tail
---@field by? Location # A place that it bends through
---@field to Location # Its head
---@field side? "red"|"blue" # Whose it is

---@class Suspect
---@field at Location # Where
---@field size? integer # How many
---@field type? string # A vehicle's type, for rehearsals
---@field does? string # The order that he follows in a rehearsal, instead of defending

---@class Side
---@field [integer] Force # Its forces
---@field weapons? "tight"|"hold"|"free" # Its rule for firing at the start
---@field mortars? Mortars # The short way to write a battery of mortars off the map
---@field supplies? string[] # Places that have ammunition

---@class Mortars
---@field bombs? integer # High explosive
---@field smoke? integer # Smoke bombs
---@field illumination? integer # Flares

--- A plan: a header row, a Starts row, and a row for each unit.
---@param rows string[][]
---@return Matrix
function matrix(rows) end

---@class HintSpec
---@field text string # What it says
---@field stage? "plan"|"execute"|"review" # The screen that shows it
---@field done_on? string # It moves on when these words appear in the matrix, on the radio or in a question. The radio's words may change, so use waits_for there
---@field waits_for? "order"|"read_back"|"unable"|"contact"|"casualty"|"sitrep"|"in_position"|"finished"|"held_up"|"status"|"message" # It moves on at the next radio message of this sort
---@field pause? boolean # Stops the clock when it comes up

--- One step of a guide, which shows over the map.
---@param title string
---@return fun(spec: HintSpec): Hint
function hint(title) end

--- Stands for one of its entries, picked by the seed, so that a second attempt is not the first one remembered.
---@generic T
---@param options T[]
---@return T
function one_of(options) end

--- Runs a Lua file in the mission's folder once, and gives what that returns. "lib.town" is lib/town.lua.
---@generic T
---@param module string
---@return T
function require(module) end

-- ## Maps

---@class MapSpec
---@field [integer] Feature # All that stands on it
---@field size Point # Its width and height, each from 20 to 8,000 m
---@field origin? Origin # Its south-west corner, which places the sun, the moon and the grid
---@field credit? string # Whose data it is. This shows on the map

--- The ground.
---@param name string
---@return fun(spec: MapSpec): Map
function map(name) end

---@class Origin
---@field lat number # Degrees north
---@field lon number # Degrees east

---@class ElevationSpec
---@field [integer] number[] # Rows of heights, the northernmost first. The last starts at the map's south-west corner
---@field spacing number # Metres between heights

--- The lie of the land, to which hills add.
---@param spec ElevationSpec
---@return Feature
function elevation(spec) end

---@class HillSpec
---@field at Point # Its top
---@field radius number # Metres
---@field height number # Metres; a hollow is below zero

--- A raised cosine. It and each feature below may have a name, which is then a place.
---@param name string
---@return fun(spec: HillSpec): Feature
---@overload fun(spec: HillSpec): Feature
function hill(name) end

---@class RoadSpec
---@field [integer] Point # Its corners
---@field width? number # 5 m unless given

--- It bridges water and passes through hedges, ditches and the like, but makes no gap in a wall.
---@param name string
---@return fun(spec: RoadSpec): Feature
---@overload fun(spec: RoadSpec): Feature
function road(name) end

---@class WallSpec
---@field [integer] Point # Its corners
---@field height? number # 2 m unless given
---@field gates? Point[] # Points on it at which it has a gap of 3 m

--- Nobody climbs it. A low one can be fired over.
---@param name string
---@return fun(spec: WallSpec): Feature
---@overload fun(spec: WallSpec): Feature
function wall(name) end

---@class StreamSpec
---@field [integer] Point # Its corners
---@field width? number # 3 m unless given
---@field depth? number # Of its bed, 0.7 m unless given
---@field gates? Point[] # Points on it at which it is bridged

--- It can be forded, slowly.
---@param name string
---@return fun(spec: StreamSpec): Feature
---@overload fun(spec: StreamSpec): Feature
function stream(name) end

---@class DitchSpec
---@field [integer] Point # Its corners
---@field width? number # 3 m unless given
---@field depth? number # 1.3 m unless given
---@field gates? Point[] # Points on it at which it is bridged

--- It covers whoever is in it, and stops wheels.
---@param name string
---@return fun(spec: DitchSpec): Feature
---@overload fun(spec: DitchSpec): Feature
function ditch(name) end

---@class TrenchSpec
---@field [integer] Point # Its corners
---@field width? number # 2.6 m unless given
---@field depth? number # 1.3 m unless given

--- Men fight from it with only their heads showing. Its name stands for its whole length.
---@param name string
---@return fun(spec: TrenchSpec): Feature
---@overload fun(spec: TrenchSpec): Feature
function trench(name) end

---@class PitSpec
---@field at Point # Where it is
---@field facing number # The way that it looks, in degrees from north

--- A hole for two men.
---@param name string
---@return fun(spec: PitSpec): Feature
---@overload fun(spec: PitSpec): Feature
function fighting_position(name) end

--- A roofed position for three. It fires, and can be fired into, only within 60° of its facing, or by its door behind.
---@param name string
---@return fun(spec: PitSpec): Feature
---@overload fun(spec: PitSpec): Feature
function bunker(name) end

---@class WireSpec
---@field [integer] Point # Its corners
---@field width? number # 3 m unless given
---@field known_to? "blue"|"red"|"both"|"nobody" # Unless given, it is known to the side that starts nearest, within 300 m

--- A man takes over a minute to get through it. It stops wheels, and tracks crush it.
---@param name string
---@return fun(spec: WireSpec): Feature
---@overload fun(spec: WireSpec): Feature
function wire(name) end

---@class MinefieldSpec
---@field [integer] Point # Its corners
---@field against? "both"|"people"|"vehicles" # Who sets its mines off
---@field known_to? "blue"|"red"|"both"|"nobody" # As for wire

--- It is found when a mine goes off, or when an engineer comes close.
---@param name string
---@return fun(spec: MinefieldSpec): Feature
---@overload fun(spec: MinefieldSpec): Feature
function minefield(name) end

---@class HedgeSpec
---@field [integer] Point # Its corners
---@field width? number # 2 m unless given
---@field height? number # 2 m unless given
---@field gates? Point[] # Points on it at which people and vehicles get through

--- It hides whoever is behind it, and stops no bullets.
---@param name string
---@return fun(spec: HedgeSpec): Feature
---@overload fun(spec: HedgeSpec): Feature
function hedge(name) end

---@class FenceSpec
---@field [integer] Point # Its corners
---@field height? number # 1.2 m unless given
---@field gates? Point[] # Points on it at which people and vehicles get through

--- It hides nobody. It takes time to climb, and stops wheels.
---@param name string
---@return fun(spec: FenceSpec): Feature
---@overload fun(spec: FenceSpec): Feature
function fence(name) end

---@class BankSpec
---@field [integer] Point # Its corners
---@field width? number # 4 m unless given, and at least twice its height
---@field height? number # 1.3 m unless given
---@field gates? Point[] # Points on it at which people and vehicles get through

--- A bank of earth, which covers whoever is behind it.
---@param name string
---@return fun(spec: BankSpec): Feature
---@overload fun(spec: BankSpec): Feature
function bank(name) end

---@class CliffSpec
---@field [integer] Point # Its corners, with the low ground on the right
---@field height? number # 8 m unless given

--- A step in the ground, which nobody gets up or down.
---@param name string
---@return fun(spec: CliffSpec): Feature
---@overload fun(spec: CliffSpec): Feature
function cliff(name) end

---@class RailwaySpec
---@field [integer] Point # Its corners
---@field width? number # 5 m unless given
---@field height? number # Of its ballast or embankment, 0.5 m unless given

--- It covers a man who lies behind it.
---@param name string
---@return fun(spec: RailwaySpec): Feature
---@overload fun(spec: RailwaySpec): Feature
function railway(name) end

---@class TreesSpec
---@field [integer] Point # Its corners
---@field holes? Point[][] # Clearings or islands inside it

--- A wood. A man just inside it sees out, and is not seen.
---@param name string
---@return fun(spec: TreesSpec): Feature
---@overload fun(spec: TreesSpec): Feature
function trees(name) end

---@class PatchSpec
---@field [integer] Point # Its corners
---@field holes? Point[][] # Clearings or islands inside it

--- A standing crop, which hides a man who kneels.
---@param name string
---@return fun(spec: PatchSpec): Feature
---@overload fun(spec: PatchSpec): Feature
function crops(name) end

--- Bushes, which hide and slow everyone.
---@param name string
---@return fun(spec: PatchSpec): Feature
---@overload fun(spec: PatchSpec): Feature
function scrub(name) end

--- Wet ground, which is slow on foot and stops wheels.
---@param name string
---@return fun(spec: PatchSpec): Feature
---@overload fun(spec: PatchSpec): Feature
function marsh(name) end

---@class WaterSpec
---@field [integer] Point # Its corners
---@field holes? Point[][] # Clearings or islands inside it
---@field sea? boolean # Marks the sea, which has waves in a mission with ships

--- Deep water, which nobody crosses.
---@param name string
---@return fun(spec: WaterSpec): Feature
---@overload fun(spec: WaterSpec): Feature
function water(name) end

---@class BuildingSpec
---@field at? Point # The centre of a rectangular one
---@field size? Point # Its width and depth, each from 2.5 to 200 m
---@field facing? number # Degrees clockwise
---@field number? integer # Without a name it is called "Building" and this, which unless given is the first that is free
---@field floors? integer # From 1 to 30
---@field outline? Point[] # Its corners on the map, in place of at, size and facing
---@field courtyards? Point[][] # Open ground inside the outline
---@field rooms? Room[] # These and the rest are generated for each floor that is not given them
---@field doors? Opening[] # Each must lie in a room's wall
---@field windows? Opening[] # Each must lie in a room's wall
---@field stairs? Inside[] # Each runs from its foot to its head

--- A building. Its name may be left out. What is given of its inside is measured from its centre before it is turned, or with an outline on the map.
---@param name string
---@return fun(spec: BuildingSpec): Feature
---@overload fun(spec: BuildingSpec): Feature
function building(name) end

---@class Opening
---@field [integer] number # Its x and y
---@field floor? integer # From 1 at the ground

---@class Inside
---@field [integer] Point # Its corners or ends
---@field floor? integer # From 1 at the ground

--- One of a building's rooms.
---@param name string
---@return fun(spec: Inside): Room
---@overload fun(spec: Inside): Room
function room(name) end

---@class PointSpec
---@field [integer] number # Its x and y
---@field at? Location # The same, by name

--- A place for orders to name.
---@param name string
---@return fun(spec: PointSpec): Feature
function point(name) end

---@class AreaSpec
---@field at Location # Its middle
---@field radius number # Metres

--- A round area for orders to name.
---@param name string
---@return fun(spec: AreaSpec): Feature
function area(name) end

--- A village or a part of a town, which is a round area with its name in larger letters.
---@param name string
---@return fun(spec: AreaSpec): Feature
function village(name) end

-- ## Graphics

---@class LineSpec
---@field [integer] Location # Its corners

--- For `move ... along`. A unit joins it where it is nearest, in either direction, and leaves it nearest to its goal.
---@param name string
---@return fun(spec: LineSpec): Graphic
function route(name) end

--- A line that a trigger can wait for a unit to cross.
---@param name string
---@return fun(spec: LineSpec): Graphic
function phase_line(name) end

--- Units do not keep to it by themselves, but a plan that crosses it gets a warning.
---@param name string
---@return fun(spec: LineSpec): Graphic
function boundary(name) end

--- An area of interest.
---@param name string
---@return fun(spec: AreaSpec): Graphic
function named_area(name) end

--- An area to fire on.
---@param name string
---@return fun(spec: AreaSpec): Graphic
function target_area(name) end

--- A point on the way.
---@param name string
---@return fun(spec: PointSpec): Graphic
function checkpoint(name) end

--- A point at which the commander must choose.
---@param name string
---@return fun(spec: PointSpec): Graphic
function decision_point(name) end

--- The general line of an advance. Orders can go along it, as along a route.
---@param name string
---@return fun(spec: LineSpec): Graphic
function axis(name) end

--- Ground for a unit to defend.
---@param name string
---@return fun(spec: AreaSpec): Graphic
function battle_position(name) end

--- A sector of fire. Its corners are the end of one limit, the position, and the end of the other limit.
---@param name string
---@return fun(spec: LineSpec): Graphic
function sector(name) end

--- A point that fire is directed by.
---@param name string
---@return fun(spec: PointSpec): Graphic
function target_reference_point(name) end

--- The mark for a target of mortars or artillery. The order "plan target" registers it.
---@param name string
---@return fun(spec: PointSpec): Graphic
function planned_target(name) end

-- ## Forces

---@class CommanderSpec
---@field at Location # Where it starts: inside, at a building, and aboard, at a vehicle that is listed before it
---@field carries? Equipment[] # Its extra equipment

--- One man. The mission is lost if blue's is killed.
---@param spec CommanderSpec
---@return Force
function commander(spec) end

---@class ForceSpec: CommanderSpec
---@field reinforcement? boolean # Keeps it off the map until game:reinforce. It then takes up its latest order

--- A leader and two teams of four, each with a machine gun.
---@param name string
---@return fun(spec: ForceSpec): Force
function squad(name) end

---@class PlatoonSpec: ForceSpec
---@field squads? integer # Three unless given

--- Its squads, a leader and a sergeant.
---@param name string
---@return fun(spec: PlatoonSpec): Force
function platoon(name) end

---@class TeamSpec: ForceSpec
---@field trainee? boolean # Makes the mission a drill: the trainee is its last man, starts in first person with the sample plan, and loses if he is killed

--- A fire team of four.
---@param name string
---@return fun(spec: TeamSpec): Force
function team(name) end

---@class CellSpec: ForceSpec
---@field size integer # How many
---@field uniform? boolean # If false, they pass for civilians until they fire or someone comes within 3 m

--- Irregular fighters, without armour. It takes orders as a squad does.
---@param name string
---@return fun(spec: CellSpec): Force
function cell(name) end

---@class UnitSpec: ForceSpec
---@field type string # A unit type in the catalog
---@field size? integer # How many, if the type has a `fill`
---@field uniform? boolean # As for a cell

--- People of any unit type, such as one that the mission declares.
---@param name string
---@return fun(spec: UnitSpec): Force
function unit(name) end

---@class CrowdSpec
---@field at Location # Where they start
---@field size integer # How many
---@field reinforcement? boolean # Keeps them off the map until game:reinforce

--- Civilians.
---@param name string
---@return fun(spec: CrowdSpec): Force
function crowd(name) end

---@class VehicleSpec: ForceSpec
---@field type? "truck"|"carrier"|"tank"|string # A platform in the catalog. A truck has 16 seats, and an armoured carrier 10 and a machine gun
---@field seats? integer # In place of its type's
---@field facing? number # Degrees clockwise from north

--- A vehicle with its crew.
---@param name string
---@return fun(spec: VehicleSpec): Force
function vehicle(name) end

---@class HelicopterSpec
---@field at? Location # Where it stands
---@field over? Location # Where it hovers, in place of that
---@field type? "transport"|"gunship"|string # A platform in the catalog. A transport has 11 seats
---@field seats? integer # In place of its type's
---@field facing? number # Degrees clockwise from north
---@field carries? Equipment[] # Its extra equipment
---@field reinforcement? boolean # Keeps it off the map until game:reinforce
---@field fuel? Time # How long it can fly, "2:30:00" unless given
---@field deck_limits? DeckLimits # The most that it can land on a ship in

--- A helicopter with its crew.
---@param name string
---@return fun(spec: HelicopterSpec): Force
function helicopter(name) end

---@class DroneSpec
---@field flown_by string # A unit that is listed before it. Its first fit man is the operator
---@field type? string # A platform of the kind "drone", such as "quadcopter" or "one-way drone"
---@field at? string|Point # It starts packed with its operator, wherever this is
---@field carries? Equipment[] # Its sensors, such as "thermal sight"

--- It has a row of the plan, like any unit.
---@param name string
---@return fun(spec: DroneSpec): Force
function drone(name) end

---@class BatterySpec
---@field type? "artillery"|"mortars" # What it fires
---@field rounds? integer # Its allotment of high explosive
---@field smoke? integer # Its allotment of smoke
---@field illumination? integer # Its allotment of flares
---@field delay? Time # From a call to its first round. Unless given, it is two minutes for artillery

--- Guns off the map, which reach all of it. Any unit can call on them.
---@param name string
---@return fun(spec: BatterySpec): Force
function battery(name) end

---@class FlagSpec
---@field at Location # The side's field

--- The side's flag, for `captures`.
---@param name string
---@return fun(spec: FlagSpec): Force
function flag(name) end

-- ## At sea

---@class ShipSpec
---@field at Location # Where she starts
---@field type? "frigate"|"supply"|"merchant"|string # A platform in the catalog. The merchant has no flight deck
---@field knots? number # Her speed
---@field facing? number # Her course
---@field patrol? Location[] # A round that she steams
---@field rao? string # A file of her responses to waves
---@field motion? string # A file of recorded motion, in place of that

--- A ship of either side, or among the civilians.
---@param name string
---@return fun(spec: ShipSpec): Force
function ship(name) end

---@class Waves
---@field state? integer # From 0 to 9
---@field height? number # The significant height in metres
---@field period? number # The modal period in seconds
---@field waves_from? number # Degrees
---@field spectrum? "bretschneider"|"jonswap" # How the energy is shared out
---@field spread? number # The degrees to either side that waves come from

---@class Sea: Waves
---@field seaway? string # A file that lists the waves, in place of all the rest

---@class DeckLimits
---@field roll? number # 8° unless given
---@field pitch? number # 3°
---@field velocity? number # The landing spot's rise or fall, 2 m/s
---@field wind? number # Over the deck, 45 knots
---@field calm? number # How long all must hold, 6 s

---@class LandingOfficer
---@field ship string # One of blue's
---@field display? boolean # If false, he judges the deck by eye

-- ## Objectives

---@class ObjectiveSpec
---@field cleared? Location # Met once blue has entered every room that it could reach in the building or area, has someone fit there, and no enemy there can fight
---@field holds? Location # Met until an enemy who can fight is in the building or area, and nobody of blue's is
---@field unit? string # Whom reaches, receives, recoveries and calls are about
---@field reaches? Location # Met once all of the unit who are alive are within 25 m, or in the area. The wounded must be carried
---@field defeated? string|string[] # Met once none of those enemies can fight, and none of those vehicles can fire or move
---@field before? Location # With defeated: it is lost if one of them gets there while still in action
---@field blue_casualties_at_most? integer # Met until more are killed or wounded
---@field civilian_casualties_at_most? integer # The same, for civilians
---@field captures? string # Met once blue brings this flag to its own field, and lost if red does the like first. Anyone on the ground within 20 m takes a flag, drops it if he is hit, and sends his own side's dropped flag home
---@field receives? integer # Met once a ship has had so many loads
---@field recoveries? integer # Met once a ship has had so many landings within limits
---@field calls? integer # Met once her landing officer has called so many down
---@field after? string # An earlier objective that must be met first
---@field optional? boolean # The mission can be won without it
---@field on_order? boolean # It is neither shown nor judged until game:change_task assigns it

--- Something that blue must bring about or avoid. It has one goal.
---@param name string
---@return fun(spec: ObjectiveSpec): Objective
function objective(name) end

-- ## Triggers

---@class TriggerSpec
---@field at? Time # Waits for a time
---@field on? "first_contact"|"blue_casualty"|"red_casualty"|"civilian_casualty" # Waits for blue's first shot, or a side's first casualty
---@field code? string # Waits for either side to send a go code
---@field unit? string # Whom the next four are about: a unit, or "blue", "red" or "civilians" for any of them
---@field enters? Location # Waits for its first man to be there
---@field crosses? string # Waits for its first man to cross a line
---@field casualties? integer # Waits for so many of it to be killed or wounded
---@field status? "active"|"in position"|"complete"|"abandoned"|"cancelled" # Waits for a task that it was ordered to do to become this
---@field task? string # With status, words that the task must have in it, like "clear"
---@field delay? Time # How long afterwards it runs
---@field run fun(game: Game) # What it does

--- A script that runs once. It waits for one thing.
---@param spec TriggerSpec
---@return Trigger
function trigger(spec) end

--- What a trigger or the instructor can do. Each action takes effect on the next tick.
---@class Game
---@field time number # Seconds since H-hour
local game = {}

--- Sends a message on blue's net.
---@param from string
---@param text string
function game:radio(from, text) end

--- Has higher headquarters ask for a situation report, which the order "send sitrep" gives.
---@param from string
function game:ask_for_sitrep(from) end

---@class TaskChange
---@field from string # Who sends it
---@field text string # The new order, as it is said on the radio
---@field assign? string # An objective that is on_order, and counts from now on
---@field cancel? string # An objective that no longer counts

--- Has higher headquarters change the task.
---@param change TaskChange
function game:change_task(change) end

--- Gives an order to "blue", "red" or a unit.
---@param to string
---@param text string
function game:order(to, text) end

--- Brings a force with `reinforcement = true` onto the map, with any that are aboard it.
---@param unit string
function game:reinforce(unit) end

--- Changes the weather. What is left out stays as it is.
---@param weather Weather
function game:weather(weather) end

--- Has the sea build or fall, without a jump.
---@param waves Waves
function game:sea(waves) end

--- Wounds a soldier by name or one of a unit, or immobilises a vehicle.
---@param unit string
function game:wound(unit) end

--- Kills a soldier by name or one of a unit, or destroys a vehicle.
---@param unit string
function game:kill(unit) end

--- Cuts the radio of a unit's platoon, or of "blue" or "red". Orders and reports get through afterwards.
---@param unit string
---@param time Time
function game:jam(unit, time) end

--- Marks the moment for the review.
---@param note string
function game:bookmark(note) end

--- Ends the mission.
---@param outcome "success"|"failure"
---@param reason string
function game:finish(outcome, reason) end

-- ## Models

---@class BodySpec
---@field side? "blue"|"red"|"civilian" # Everyone unless given

--- An H-Anim figure in X3D, beside the mission.
---@param file string
---@return fun(spec: BodySpec): Model
function body(file) end

---@class MotionSpec
---@field as "stand"|"walk"|"run"|"jump"|"kneel"|"crouch"|"prone"|"crawl"|"fall"|"sit"|"carry"|"aim"|"surrender"|"signal advance"|"signal halt" # The motion that it replaces
---@field stride? number # The metres that one cycle covers

--- An H-Anim motion in X3D.
---@param file string
---@return fun(spec: MotionSpec): Model
function motion(file) end

---@class HullSpec
---@field type "truck"|"carrier"|"tank"|"transport"|"gunship"|string # The vehicle that it replaces
---@field facing? number # Degrees to turn it by
---@field colour? string # Like "#6B7350"

--- A vehicle in STL or glTF.
---@param file string
---@return fun(spec: HullSpec): Model
function hull(file) end

---@class PropSpec
---@field at Location # Where it stands
---@field height? number # Metres to scale it to
---@field facing? number # Degrees to turn it by
---@field colour? string # Like "#6B7350"

--- Scenery in STL or glTF.
---@param file string
---@return fun(spec: PropSpec): Model
function prop(file) end
