---@meta
-- Hotwash's Lua API, for the Lua language server. Add this file to `workspace.library`.
-- docs/missions.md and docs/doctrine.md are the manual.

---@alias Point [number, number] metres east and north
---@alias Location string|Point a place's name, or its coordinates
---@alias Time string like "90s", "12:30" or "H+12:30"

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
---@class Finding

---@class MapSpec
---@field size Point
---@field origin? { lat: number, lon: number }
---@field [integer] Feature

---@param name string
---@return fun(spec: MapSpec): Map
function map(name) end

---@param spec { at: Point, radius: number, height: number }
---@return Feature
function hill(spec) end

---@param spec { [integer]: Point, width?: number }
---@return Feature
function road(spec) end

---@param spec { [integer]: Point, height?: number }
---@return Feature
function wall(spec) end

---@param corners Point[]
---@return Feature
function trees(corners) end

---@param corners { [integer]: Point, sea?: boolean }
---@return Feature
function water(corners) end

---@class BuildingSpec
---@field at Point its centre
---@field size Point its width and depth
---@field floors? integer
---@field facing? number degrees clockwise
---@field rooms? Room[]
---@field doors? { [1]: number, [2]: number, floor?: integer }[]
---@field windows? { [1]: number, [2]: number, floor?: integer }[]
---@field stairs? { [1]: Point, [2]: Point, floor?: integer }[]

---@param name string
---@return fun(spec: BuildingSpec): Feature
---@overload fun(spec: BuildingSpec): Feature
function building(name) end

---@param name string
---@return fun(spec: { [integer]: Point, floor?: integer }): Room
---@overload fun(spec: { [integer]: Point, floor?: integer }): Room
function room(name) end

---@param name string
---@return fun(at: Point): Feature
function point(name) end

---@param name string
---@return fun(spec: { at: Point, radius: number }): Feature
function area(name) end

---@param name string
---@return fun(corners: Location[]): Graphic
function route(name) end

---@param name string
---@return fun(corners: Location[]): Graphic
function phase_line(name) end

---@param name string
---@return fun(corners: Location[]): Graphic
function boundary(name) end

---@param name string
---@return fun(spec: { at: Location, radius: number }): Graphic
function named_area(name) end

---@param name string
---@return fun(spec: { at: Location, radius: number }): Graphic
function target_area(name) end

---@param name string
---@return fun(spec: { at: Location }): Graphic
function checkpoint(name) end

---@param name string
---@return fun(spec: { at: Location }): Graphic
function decision_point(name) end

---@alias Equipment "night vision"|"smoke"|"grenades"|"rockets"|"charges"|"ammunition"

---@param spec { at: Location, carries?: Equipment[] }
---@return Force
function commander(spec) end

---@param name string
---@return fun(spec: { at: Location, squads?: integer, carries?: Equipment[] }): Force
function platoon(name) end

---@param name string
---@return fun(spec: { at: Location, carries?: Equipment[] }): Force
function squad(name) end

---@param name string
---@return fun(spec: { at: Location, carries?: Equipment[], trainee?: boolean }): Force
function team(name) end

---@alias Move "stand"|"walk"|"run"|"jump"|"kneel"|"crouch"|"prone"|"crawl"|"fall"|"sit"|"carry"|"aim"|"surrender"|"signal advance"|"signal halt"

---@param file string an H-Anim figure in X3D, beside the mission
---@return fun(spec: { side?: "blue"|"red"|"civilian" }): Model
function body(file) end

---@param file string an H-Anim motion in X3D
---@return fun(spec: { as: Move, stride?: number }): Model
function motion(file) end

---@param file string STL or glTF
---@return fun(spec: { type: "truck"|"carrier"|"tank"|"transport"|"gunship", facing?: number, colour?: string }): Model
function hull(file) end

---@param file string STL or glTF
---@return fun(spec: { at: Location, height?: number, facing?: number, colour?: string }): Model
function prop(file) end

---@param name string
---@return fun(spec: { at: Location, size: integer, carries?: Equipment[], uniform?: boolean }): Force
function cell(name) end

---@class VehicleSpec
---@field at Location
---@field type? "truck"|"carrier"|"tank"
---@field seats? integer
---@field facing? number degrees clockwise from north
---@field carries? Equipment[]

---@param name string
---@return fun(spec: VehicleSpec): Force
function vehicle(name) end

---@class HelicopterSpec
---@field at? Location
---@field over? Location
---@field type? "transport"|"gunship"
---@field fuel? Time
---@field deck_limits? { roll?: number, pitch?: number, velocity?: number, wind?: number, calm?: number }
---@field seats? integer
---@field facing? number degrees clockwise from north
---@field carries? Equipment[]

---@param name string
---@return fun(spec: HelicopterSpec): Force
function helicopter(name) end

---@param name string
---@return fun(spec: { at: Location, type?: "frigate"|"supply"|"merchant", knots?: number, facing?: number, patrol?: Location[], rao?: string, motion?: string }): Force
function ship(name) end

---@class Sea
---@field state? integer
---@field height? number
---@field period? number
---@field waves_from? number
---@field spectrum? "bretschneider"|"jonswap"
---@field spread? number
---@field seaway? string

---@param name string
---@return fun(spec: { at: Location }): Force
function flag(name) end

---@param title string
---@return fun(spec: { text: string, stage?: "plan"|"execute"|"review", done_on?: string, pause?: boolean }): Hint
function hint(title) end

---@param name string
---@return fun(spec: { at: Location, size: integer }): Force
function crowd(name) end

---@param rows string[][]
---@return Matrix
function matrix(rows) end

---@class ObjectiveSpec
---@field cleared? Location
---@field reaches? Location
---@field holds? Location
---@field defeated? string|string[]
---@field captures? string
---@field receives? integer
---@field recoveries? integer
---@field calls? integer
---@field unit? string
---@field blue_casualties_at_most? integer
---@field civilian_casualties_at_most? integer
---@field after? string
---@field optional? boolean

---@param name string
---@return fun(spec: ObjectiveSpec): Objective
function objective(name) end

---@class Game
---@field time number seconds since H-hour
---@field radio fun(self: Game, from: string, text: string)
---@field order fun(self: Game, to: string, text: string)
---@field sea fun(self: Game, waves: Sea)

---@class TriggerSpec
---@field at? Time
---@field on? "first_contact"|"blue_casualty"|"red_casualty"|"civilian_casualty"
---@field unit? string
---@field enters? Location
---@field crosses? string
---@field delay? Time
---@field run fun(game: Game)

---@param spec TriggerSpec
---@return Trigger
function trigger(spec) end

---The seed picks one of the options.
---@generic T
---@param options T[]
---@return T
function one_of(options) end

---@class Opord
---@field situation? string
---@field mission? string
---@field execution? string
---@field sustainment? string
---@field command? string
---@field enemy? { at: Location, size?: integer, type?: string, does?: string }[]

---@class Side
---@field weapons? "hold"|"tight"|"free"
---@field mortars? { bombs?: integer, smoke?: integer }
---@field supplies? string[]
---@field [integer] Force

---@class MissionSpec
---@field map Map|string
---@field start? string
---@field time_limit? Time
---@field weather? { visibility?: number, cloud?: number, rain?: number, wind_knots?: number, wind_from?: number }
---@field opord? Opord
---@field lesson? string
---@field hints? Hint[]
---@field questions? boolean
---@field findings? (string|Finding)[]
---@field sea? Sea
---@field landing_officer? { ship: string, display?: boolean }
---@field doors? "shut"|"open"
---@field models? Model[]
---@field blue Side
---@field red? Side
---@field civilians? Force[]
---@field graphics? Graphic[]
---@field red_plan? Matrix
---@field sample_plan? Matrix
---@field bad_plan? Matrix
---@field objectives? Objective[]
---@field triggers? Trigger[]
---@field values? table<string, number>

---@param title string
---@return fun(spec: MissionSpec)
function mission(title) end

-- Task files.

---@class Posts
---@class Action
---@class Step
---@class Method
---@class Need

---@class Place
---@field name string
---@field kind "point"|"area"|"line"|"route"|"building"|"floor"|"room"|"vehicle"
---@field footing "open"|"water"|"roof"|"trees"|"wall"|"slope"
---@field vehicle? Unit
---@field ship? Place
---@field flight_deck boolean
---@field x number
---@field y number
---@field radius number
---@field building? Place
---@field floors Place[]
---@field below? Place
---@field ends? Place[]

---@class Unit
---@field name string
---@field echelon "platoon"|"squad"|"team"|"vehicle"
---@field size integer
---@field fit integer
---@field armed integer
---@field pinned integer
---@field living integer
---@field wounded integer
---@field untreated integer
---@field shot_at integer
---@field aboard integer
---@field on_foot integer
---@field grenades integer
---@field smoke integer
---@field charges integer
---@field bombs integer
---@field smoke_bombs integer
---@field free_seats integer
---@field morale number
---@field quiet_for number
---@field ammunition_gap number
---@field flies boolean
---@field can_move boolean
---@field at_rest boolean
---@field roping boolean
---@field floats boolean
---@field least_knots number
---@field top_knots number
---@field roping_spot fun(self: Unit, place: Place): Place?
---@field vehicles Unit[]
---@field leaders Unit|false
---@field has_reached fun(self: Unit, place: Place): boolean
---@field landing_spot fun(self: Unit, place: Place, metres: number, from_enemy?: number): Place?
---@field loads fun(self: Unit, vehicles: Unit, place?: Place): { vehicle: Unit, people: Unit }[]
---@field riders_of fun(self: Unit, vehicle: Unit): Unit|false
---@field count_at fun(self: Unit, place: Place): integer
---@field wounded_at fun(self: Unit, place: Place): integer
---@field nearest_enemy fun(self: Unit, seconds: number): Place?
---@field call_heard fun(self: Unit, seconds: number): Place?
---@field nearest_friend fun(self: Unit, place: Place): number
---@field civilians_near fun(self: Unit, place: Place, metres: number): integer
---@field share_facing fun(self: Unit, place: Place): number
---@field refuge fun(self: Unit, metres: number): Place?
---@field wall_before fun(self: Unit, place: Place): Place?
---@field has_supplies fun(self: Unit, place: Place): boolean
---@field flag fun(self: Unit, whose: "own"|"enemy"): { at: Place, home: Place, state: string, held: boolean }?
---@field parts fun(self: Unit, echelon: "squad"|"team"): Unit[]
---@field any fun(self: Unit, echelon: "squad"|"team"): Unit
---@field split fun(self: Unit, shares: table<string, integer|"rest">): table<string, Unit>
---@field position fun(self: Unit): Place
---@field distance_to fun(self: Unit, place: Place): number
---@field can_reach fun(self: Unit, place: Place): boolean
---@field can_see fun(self: Unit, place: Place, from: Place): boolean
---@field share_cleared fun(self: Unit, place: Place): number
---@field share_of_exits_watched fun(self: Unit, building: Place): number
---@field enemies_in fun(self: Unit, place: Place): Place[]
---@field enemies_near fun(self: Unit, place: Place, metres: number, seconds: number): integer
---@field buildings_in fun(self: Unit, place: Place): Place[]
---@field rooms_of fun(self: Unit, floor: Place): { target: Place, from?: Place }[]
---@field shelter_near fun(self: Unit, place: Place, metres: number): Place
---@field vantages fun(self: Unit, building: Place, n: integer): Place[]
---@field posts_here fun(self: Unit): Posts
---@field posts_at fun(self: Unit, place: Place): Posts
---@field posts_around fun(self: Unit, place: Place): Posts
---@field posts_at_windows fun(self: Unit, place: Place): Posts
---@field posts_in fun(self: Unit, room: Place): Posts
---@field posts_overlooking fun(self: Unit, place: Place, from: Place): Posts

---@alias Order table<string, Place|Unit|number|string>

---@class ConditionSpec
---@field measure fun(unit: Unit, order: Order): number|boolean
---@field at_least? number
---@field at_most? number
---@field says? string
---@field fails? string
---@field shown_as? string
---@field because? string

---@param name string
---@return fun(spec: ConditionSpec)
function condition(name) end

---@class TaskSpec
---@field phrase? string
---@field help? string
---@field says? string
---@field doing? string
---@field units? ("platoon"|"squad"|"team"|"vehicle")[]
---@field needs? (string|Need)[]
---@field achieves? string
---@field abandon_unless? string[]
---@field endless? boolean
---@field reactive? boolean
---@field fallback? string
---@field mounted? boolean
---@field dismounts? boolean
---@field naval? boolean
---@field [integer] Method

---@param name string
---@return fun(spec: TaskSpec)
function task(name) end

---@class DrillSpec: TaskSpec
---@field during string[]
---@field when string[]
---@field every? Time
---@field replaces? boolean
---@field report? string

---@param name string
---@return fun(spec: DrillSpec)
function drill(name) end

---@param condition string
---@return fun(spec: { of?: fun(order: Order): Place?, wait?: Time }): Need
function need(condition) end

---@class MethodSpec
---@field when? string[]
---@field waives? string[]
---@field report? string
---@field steps? fun(unit: Unit, order: Order): (Step|false)[]
---@field act? fun(unit: Unit, order: Order): Action

---@param name string
---@return fun(spec: MethodSpec): Method
function method(name) end

---@param unit Unit|false
---@param task string
---@param order? Order
---@return Step|false
function step(unit, task, order) end

---@class MoveSpec
---@field posts Posts
---@field along? Place
---@field formation? "column"|"wedge"|"line"|"bound"
---@field pace? "walk"|"run"
---@field urgent? boolean
---@field hold_fire? boolean
---@field stay? Time
---@field bring_wounded? boolean
---@field grenade? Place a room
---@field rope? boolean

---@class FireSpec: MoveSpec
---@field at Place

---@param spec MoveSpec
---@return Action
function move(spec) end

---@param spec FireSpec
---@return Action
function fire(spec) end

---@param spec { unit: Unit, pace?: "walk"|"run" }
---@return Action
function follow(spec) end

---@param spec { vehicle: Unit, wounded_only?: boolean, pace?: "walk"|"run" }
---@return Action
function mount(spec) end

---@param spec { side?: "left"|"right" }
---@return Action
function dismount(spec) end

---@param spec {}
---@return Action
function give_aid(spec) end

---@param spec { to: Place }
---@return Action
function carry_wounded(spec) end

---@param spec {}
---@return Action
function share_ammunition(spec) end

---@param spec { at: Place }
---@return Action
function draw_ammunition(spec) end

---@param spec { at: Place, smoke?: boolean, count?: integer, stay?: Time }
---@return Action
function throw(spec) end

---@param spec { at: Place, smoke?: boolean, count?: integer, stay?: Time }
---@return Action
function call_mortars(spec) end

---@param spec { at: Place, hold_fire?: boolean }
---@return Action
function breach(spec) end

---@param spec { at: Place }
---@return Action
function call_for_help(spec) end

---@param spec {}
---@return Action
function surrender(spec) end

---@param spec { member?: integer, speed?: number, turn?: number, climb?: number, behaviour?: string, joined?: boolean }
---@return Action
function steer(spec) end

---@param spec { heading?: number, knots?: number, flying?: boolean, guide?: Place|Unit, starboard?: number, ahead?: number, loads?: integer }
---@return Action
function helm(spec) end

--- Finding files. Times are seconds since H-hour, and a unit is a platoon, or whatever else stands directly under the company.

---@class Happening
---@field event integer Its id, for evidence
---@field t number
---@field x number
---@field y number

---@class PastTask: Happening An ordered task or a drill of blue's, or one of its first steps
---@field name string
---@field text string
---@field unit string
---@field target string
---@field step boolean
---@field status string
---@field started? number
---@field in_position? number
---@field ended? number

---@class PastCasualty: Happening
---@field name string
---@field unit string
---@field side "blue"|"red"|"civilian"
---@field killed boolean
---@field dressed? number When the wound was
---@field by? "blue"|"red"
---@field from_x? number Where the round came from
---@field from_y? number

---@class PastReport: Happening A contact report on blue's radio
---@field unit string
---@field text string

---@class PastBurst: Happening
---@field munition string
---@field side "blue"|"red"
---@field civilians integer How many were within its reach

---@class Run
---@field start number
---@field duration number
---@field won boolean
---@field units { name: string, echelon: string, size: integer, event: integer }[] Blue's
---@field tasks PastTask[]
---@field casualties PastCasualty[]
---@field reports PastReport[]
---@field orders { text: string, source: string, unit?: string, t: number, event: integer }[]
---@field bursts PastBurst[]
local Run = {}

--- Records one instance of the finding. Its time is that of the first evidence, unless given.
---@param note { text: string, evidence: integer[], unit?: string, t?: number, cost?: number }
function Run:note(note) end

--- How long a condition, such as "clear of friends", kept a unit's men from firing.
---@param unit string
---@param condition string
---@return number man_seconds, number? first, integer? event
function Run:blocked(unit, condition) end

---@param unit string
---@param from number
---@param to number
---@return integer rounds
function Run:shots(unit, from, to) end

--- The enemy's rounds that were aimed at a unit's men, or passed close to them.
---@param unit string
---@param from number
---@param to number
---@return integer rounds, integer first_event
function Run:incoming(unit, from, to) end

--- The median distance from each of a unit's men in the open to the nearest friend.
---@param unit string
---@param t number
---@return number metres, integer men
function Run:spacing(unit, t) end

--- The share left, from 0 to 1, for a unit's emptiest class of weapon.
---@param unit string
---@param t number
---@return number share, string weapon
function Run:ammunition(unit, t) end

---@param moment "first_contact"|"blue_casualty"|"red_casualty"|"civilian_casualty"
---@return number? t
function Run:time_of(moment) end

--- The share of a unit's living who are on the "ground", or directly on a ship or vehicle.
---@param unit string
---@param carrier string
---@param t? number
---@return number? share
function Run:share_on(unit, carrier, t) end

---@param t number
---@return string
function Run:clock(t) end

---@param name string
---@return fun(spec: { advice: string, good?: boolean, find: fun(run: Run) }|{ measure: (fun(run: Run): number?), at_least?: number, at_most?: number, shown_as?: string, because?: string }): Finding
function finding(name) end
