-- ## Findings

---@class Finding

---@class FindingSpec
---@field find? fun(run: Run) # Looks through the run, and notes each instance
---@field advice? string # With find, what to do better
---@field good? boolean # With find, marks something done well
---@field always? boolean # With find, has the coach report it whatever else it has to say
---@field measure? fun(run: Run): number? # One measurement, in place of find. With nil it is left out
---@field at_least? number # With measure, the aim
---@field at_most? number # With measure, the aim
---@field shown_as? string # With measure, words for the value, as in a condition
---@field because? string # With measure, the principle behind it

--- A teaching point. One with a built-in finding's name replaces it.
---@param name string
---@return fun(spec: FindingSpec): Finding
function finding(name) end

--- A whole run. Times are seconds since H-hour, and a unit is a platoon, or whatever else stands directly under the company.
---@class Run
---@field start number # The recording's first moment
---@field duration number # Its last
---@field won boolean # Whether blue did
---@field units { name: string, echelon: string, size: integer, event: integer, drones: string[], out: number? }[] # Blue's. `drones` names those that it flies, and `out` is when its last man was hit or gave up
---@field tasks PastTask[] # Blue's ordered tasks and drills, and their first steps
---@field casualties PastCasualty[] # Of all sides
---@field wrecks PastWreck[] # Blue's ground vehicles that were hit
---@field lanes { side: "blue"|"red", x: number, y: number, t: number, event: integer }[] # Each stretch that was opened through wire or mines
---@field reports PastReport[] # Contact reports on blue's radio
---@field orders { text: string, source: string, unit?: string, t: number, event: integer }[] # Blue's
---@field bursts PastBurst[] # Grenades, charges and bombs
local run = {}

--- Records one instance of the finding. Its time is that of the first evidence unless given. A cost is ten for a casualty and one for a minute.
---@param note { text: string, evidence: integer[], unit?: string, t?: number, cost?: number }
function run:note(note) end

--- How long a condition, such as "clear of friends", kept a unit's men from firing.
---@param unit string
---@param condition string
---@return number man_seconds, number? first, integer? event
function run:blocked(unit, condition) end

--- The rounds that a unit fired.
---@param unit string
---@param from number
---@param to number
---@return integer rounds
function run:shots(unit, from, to) end

--- The enemy's rounds that were aimed at a unit's men, or passed close to them.
---@param unit string
---@param from number
---@param to number
---@return integer rounds, integer first_event
function run:incoming(unit, from, to) end

--- The median distance from each of a unit's men in the open to the nearest friend.
---@param unit string
---@param t number
---@return number metres, integer men
function run:spacing(unit, t) end

--- Blue's rounds that ended near a place.
---@param x number
---@param y number
---@param metres number
---@param from number
---@param to number
---@return integer rounds
function run:fire_near(x, y, metres, from, to) end

--- The middle of those of a unit or a squad who are still in the fight.
---@param unit string
---@param t number
---@return number? x, number? y
function run:centre(unit, t) end

--- The bearing that they face, unless they face all round.
---@param unit string
---@param t number
---@return number? degrees
function run:facing(unit, t) end

--- The share left, from 0 to 1, for a unit's emptiest class of weapon.
---@param unit string
---@param t number
---@return number share, string weapon
function run:ammunition(unit, t) end

--- When something first happened, if it did.
---@param moment "first_contact"|"blue_casualty"|"red_casualty"|"civilian_casualty"
---@return number? t
function run:time_of(moment) end

--- The share of a unit's living who are on the "ground", or directly on a ship or vehicle.
---@param unit string
---@param carrier string
---@param t? number
---@return number? share
function run:share_on(unit, carrier, t) end

--- A time as a clock shows it.
---@param t number
---@return string
function run:clock(t) end

---@class Happening
---@field event integer # Its id, for evidence
---@field t number # When
---@field x number # Where
---@field y number # Where

---@class PastTask: Happening
---@field name string # The task's
---@field text string # Like "clear the Mill"
---@field unit string # Whose
---@field by string # The unit or squad that was given it
---@field men integer # How many took part
---@field losses PastCasualty[] # Those of them who were hit, until a minute after it was given up
---@field target string # The place that it was about
---@field step boolean # Whether it was a step of another
---@field status string # At the end
---@field started? number # When it did
---@field in_position? number # When it was
---@field ended? number # When it did

---@class PastCasualty: Happening
---@field name string # His
---@field unit string # His
---@field side "blue"|"red"|"civilian" # His
---@field by? "blue"|"red" # Who did it
---@field means? "shot"|"bomb"|"mine"|"blast" # With what
---@field from_x? number # Where the round came from
---@field from_y? number # Where the round came from
---@field range? number # How far it came
---@field cover? number # The share of the body that was behind cover, from 0 to 1
---@field support? integer # For blue, the rounds that others, 70 m or more from him, had put near the shooter in the last 30 s
---@field known? number # For blue, when he first had word of an enemy near the shooter
---@field killed boolean # Whether he died
---@field prisoner boolean # Whether he had given up before he was hit
---@field sheltered boolean # Whether he was indoors, in a trench or in a hole
---@field dressed? number # When the wound was
---@field evacuated? number # When he was put aboard a vehicle
---@field bled_out? number # When he died of the wound

---@class PastWreck: Happening
---@field name string # The vehicle's
---@field unit string # Whose it was
---@field means? "shot"|"bomb"|"mine"|"blast" # What hit it
---@field range? number # How far a round came
---@field armoured boolean # Whether it was
---@field escort number # The metres to blue's nearest man on foot

---@class PastReport: Happening
---@field unit string # Who sent it
---@field text string # What it said

---@class PastBurst: Happening
---@field munition string # What it was
---@field means "bomb"|"mine"|"blast"|"smoke"|"flare" # Its kind
---@field side "blue"|"red" # Whose
---@field civilians integer # How many were within its reach
---@field prisoners integer # How many of the other side who had given up were
