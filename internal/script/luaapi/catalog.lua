-- ## The catalog

---@alias Metres number|string # Like 280, or with its unit, like "1.2 km"
---@alias Seconds number|string # Like 4, or with its unit, like "2 min"
---@alias Share number|string # From 0 to 1, or like "70%"
---@alias Speed number|string # Metres a second, or like "50 km/h" or "90 knots"

---@class WeaponEntry
---@field like? string # The weapon that it starts as a copy of. Without it, give the next six
---@field rounds? number # How many its user starts with
---@field range? Metres # He does not fire beyond this
---@field accuracy? Share # The chance of a hit, at no range, on a standing man in the open
---@field half_range? Metres # The range at which that chance has halved. Within it he spends his last rounds
---@field rapid_interval? Seconds # The time between bursts at no range
---@field slow_interval? Seconds # The time between bursts at slow_range, which is the sustained rate
---@field slow_range? Metres # 120 unless given
---@field least_range? Metres # He cannot fire within this
---@field speed? Speed # How fast its rounds fly. Without it, they arrive at once
---@field close_range? Metres # Within this he fires on the move. It is 25 unless given
---@field burst? number # The rounds in a burst, one unless given
---@field magazine? number # The rounds that he fires before he reloads. Without it, he never does
---@field reload? Seconds # How long that takes
---@field beaten_zone? Metres # The length of ground, along the line of fire, that its rounds fall on
---@field suppression? Share # What one round adds to a calm man in the open at its point of aim
---@field damage? Share # The chance that a hit stops a vehicle
---@field pierce? Share # The share of that chance which armour leaves
---@field crew? integer # How many serve it. With fewer beside it, it fires at half the rate
---@field set_up? Seconds # How long a man on foot needs after a move, before he can fire it
---@field indirect? boolean # It is a mortar, which fires its unit's bombs on call. It needs only a range, a speed and the two intervals
---@field shell? string # The munition that a vehicle fires from it at people in cover
---@field automatic? boolean # Questions about machine guns take it in
---@field carried_as? string # The word in a force's `carries` that issues it as a second weapon
---@field issued_to? "everyone"|"leaders"|"one in a team" # Who then gets one
---@field mesh? "rifle"|"machine gun" # How it is drawn
---@field sound? "rifle"|"machine gun"|"cannon" # How it is heard
---@field dis? string # The DIS type of its rounds, like "2.8.225.2.1.0.0"

--- Something that fires straight at a target, or a mortar. It gives its own name back.
---@param name string
---@return fun(spec: WeaponEntry): string
function weapon(name) end

---@class MunitionEntry
---@field like? string # The munition that it starts as a copy of. Without it, give the next two
---@field delivery? "thrown"|"laid"|"mortar"|"artillery"|"drone" # How it gets there
---@field radius? Metres # How far it hurts, or how far its smoke or its light spreads
---@field hurts? Share # The chance that it hits a standing man beside it
---@field lasts? Seconds # How long its smoke lasts. With this it makes smoke, and hurts nobody
---@field lights? boolean # It is a flare, and gives light for that long instead
---@field blinds_thermal? boolean # Its smoke hides from a thermal sight too
---@field damage? Share # The chance that it stops a vehicle that it hits, 0.5 unless given
---@field pierce? Share # The share of that chance which armour leaves, 0.1 unless given
---@field clears? Metres # The length of the lane that it blows through wire and mines
---@field forms? "wire"|"mines" # Laying one makes 10 m of that obstacle
---@field handling? Seconds # How long it takes to throw, lay or call for
---@field fuse? Seconds # How long afterwards it goes off
---@field safe_distance? Metres # How far it is kept from a known prisoner
---@field heard? Metres # How far off it is heard, 1,500 unless given
---@field carried_as? string # The word in a force's `carries` that issues it
---@field issued_to? "everyone"|"leaders"|"one in a team" # Who then gets some
---@field issue? integer # How many each of them gets

--- Something that is thrown, laid or dropped, and goes off later.
---@param name string
---@return fun(spec: MunitionEntry): string
function munition(name) end

---@class SensorEntry
---@field like? string # The sensor that it starts as a copy of
---@field magnifies? number # Multiplies the ranges at which its user sees and notices things
---@field dark? Share # The share of those ranges that he keeps in total darkness
---@field thermal? boolean # He sees through ordinary smoke
---@field jams? Metres # An enemy's drone loses its link within this distance of him

--- Something that improves on the naked eye. A force gets one by naming it in `carries`.
---@param name string
---@return fun(spec: SensorEntry): string
function sensor(name) end

---@class PlatformEntry
---@field like? string # The platform that it starts as a copy of. Without it, give the next three
---@field nose? Metres # How far it reaches ahead of its centre
---@field tail? Metres # How far it reaches behind
---@field half_width? Metres # It takes passengers only if this is 1.2 or less
---@field kind? "vehicle"|"helicopter"|"drone"|"ship"|"other" # How it moves, and its symbol on the map. Only other simulators have the last kind
---@field speed? Speed # On a road, or in level flight
---@field off_road? Share # The share of that which it makes across country
---@field toughness? number # Divides the chance that a hit stops it
---@field front_armour? number # Divides it again for a hit within 45° of its front
---@field proof_against? Share # If it is armoured, a weapon with no more pierce than this does nothing to it
---@field armoured? boolean # Only a weapon that pierces can stop it
---@field tracked? boolean # It crosses ditches, hedges, fences, banks and marsh, which stop wheels
---@field seats? integer # For passengers
---@field rotor? Metres # A helicopter's radius
---@field hull? "frigate"|"supply"|"merchant" # A ship's hull and deck plan
---@field gun? string|false # The weapon that it fires at people
---@field heavy_weapon? string|false # The one that it fires at vehicles
---@field heavy_loads? integer # Multiplies that weapon's rounds
---@field sensors? string[] # Those that its crew always has
---@field height? Metres # How high above the ground a drone flies
---@field endurance? Seconds # How long it flies on one battery
---@field batteries? integer # How many it has
---@field link? Metres # How far it can be flown from its operator
---@field warhead? string # The munition that it strikes with. It then does not come back
---@field mesh? "box"|"truck"|"carrier"|"tank"|"helicopter"|"drone" # How it is drawn, stretched to its size
---@field dis? string # Its DIS entity type, like "1.1.222.7.0.0.0"
---@field dis_blue? string # The same when it is blue's, if that differs

--- A type of vehicle, helicopter, drone or ship.
---@param name string
---@return fun(spec: PlatformEntry): string
function platform(name) end

---@class UnitTypeEntry
---@field like? string # The unit type that it starts as a copy of. Without it, give the next
---@field echelon? "team"|"squad"|"platoon"|"crowd" # The orders that it can be given, and its symbol on the map
---@field people? Member[] # Those who are in none of its parts, the leader first
---@field parts? string[] # The types of its teams or squads
---@field vehicles? string[] # The platforms of its own vehicles. With these it needs no people
---@field arm? "infantry"|"mechanised"|"armour"|"weapons"|"mortars"|"engineers"|"scouts"|"medics"|"headquarters" # Its symbol on the map
---@field fill? Member[] # In place of parts: a pattern that is repeated up to the `size` that a mission asks for
---@field team_size? integer # Has those people form teams of this size
---@field training? "soldier"|"fighter" # Picks the game values for skill, armour and resolve
---@field carries? Equipment[] # What its people always have
---@field shorthand? "commander"|"team"|"squad"|"platoon"|"cell"|"crowd" # Has that function make this type

--- The make-up of a unit.
---@param name string
---@return fun(spec: UnitTypeEntry): string
function unit_type(name) end

--- One person of a unit type, or several who are alike.
---@class Member
---@field role? string # What answers call him, like "marksman"
---@field rank? string # "Pvt" unless given
---@field weapon? string # Everyone but a civilian needs one
---@field heavy_weapon? string # A second one, for use on vehicles, or a mortar
---@field sensors? string[] # Those that he always has
---@field trade? "medic"|"engineer" # A medic dresses wounds faster and better. An engineer spots mines, and digs faster
---@field count? integer # How many there are like him
