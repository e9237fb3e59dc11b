// Generated from src/player/wire by `UPDATE=1 cargo test pages_types`.

export type Request = { "type": "frame" } | { "type": "viewport" } & Viewport | { "type": "command", command: Command, } | { "type": "pointer", phase: PointerPhase, x: number, y: number, } | { "type": "stroke", cells: Array<[string, string]>, pen: number, } | { "type": "pan", dx: number, dy: number, } | { "type": "zoom", factor: number, x: number, y: number, } | { "type": "fitLimit", cell: number, } | { "type": "speed", rate: number | null, } | { "type": "goTo", generation: string, } | { "type": "goToCell", place: string, } | { "type": "compare", generations: string, } | { "type": "density", percent: number, } | { "type": "rule", text: string, } | { "type": "pen", state: number, } | { "type": "ruleCount", isBirth: boolean, count: number, lives: boolean, } | { "type": "board", width: number, height: number, edge: string, } | { "type": "engine", id: string, } | { "type": "look", theme: Theme, dark: boolean, reducedMotion: boolean, } | { "type": "autoStop", on: boolean, } | { "type": "open", id: string, } | { "type": "stamp", id: string, } | { "type": "lesson", place: number, } | { "type": "challenge", id: string, } | { "type": "restartChallenge", isSolution: boolean, } | { "type": "check" } | { "type": "leaveChallenge" } | { "type": "setChallenge", terms: ChallengeTerms, isBoardGiven: boolean, } | { "type": "paste", text: string, } | { "type": "choose", wanted: string, } | { "type": "label", text: string, } | { "type": "link", text: string, } | { "type": "upload" } & Upload | { "type": "ruleFile", name: string, text: string, } | { "type": "export", format: string, 
/**
 * What a picture shows. Without a scope, that is the selection if there is one, or else the board.
 */
scope: Scope | null, } | { "type": "identify", budget: string, } | { "type": "testPeriod", period: string, } | { "type": "share" } | { "type": "save", unlessRevision: number | null, } | { "type": "restore", session: string, } | { "type": "drawing", session: string, name: string, action: DrawingAction, } | { "type": "keep" } | { "type": "rename", round: number, name: string, } | { "type": "writeMessage", words: string, } | { "type": "fillWithOscillator", period: string, } | { "type": "fillWithShip", speed: string, } | { "type": "buildOscillator", period: string, } | { "type": "buildGun", period: string, } | { "type": "closeLoop", period: string, } | { "type": "search", rule: string, symmetry: string, prefix: string, } | { "type": "pauseSearch" } | { "type": "restoreSearch", result: string, } | { "type": "exportSearch" } | { "type": "openSoup", soup: string, };

export type Viewport = { width: number, height: number, 
/**
 * The screen pixels across a CSS pixel. No raster pixel is drawn smaller than this.
 */
density: number, };

export type Upload = { name: string, purpose: UploadPurpose, };

export type UploadPurpose = "open" | "paste" | "store";

export type ChallengeTerms = { goal: OwnGoal, 
/**
 * The most cells that may be added to the given ones.
 */
mostAdded: number | null, words: string, };

export type OwnGoal = { "kind": "still" } | { "kind": "period", period: number, } | { "kind": "travels" } | { "kind": "dies" } | { "kind": "lasts", generations: number, } | { "kind": "becomes", pattern: string, };

export type Scope = "board" | "view" | "selection";

export type DrawingAction = "open" | "stamp" | "download" | "describe";

export type PointerPhase = "down" | "move" | "up" | "cancel" | "rest" | "leave";

export type Command = "start" | "stop" | "startOrStop" | "step" | "back" | "backOrDelete" | "findParent" | "showRecipe" | "reset" | "faster" | "slower" | "randomize" | "clear" | "identify" | "outline" | "cancelPicture" | "showPatterns" | "showDiscover" | "showGoTo" | "showGoToCell" | "showSettings" | "showHelp" | "zoomIn" | "zoomOut" | "left" | "right" | "up" | "down" | "fit" | "keepFitting" | "teach" | "nextTheme" | "history" | "drawTool" | "eraseTool" | "selectTool" | "panTool" | "cursor" | "toggle" | "nextState" | "previousState" | "undo" | "redo" | "selectAll" | "selectLeft" | "selectRight" | "selectUp" | "selectDown" | "cut" | "copy" | "paste" | "move" | "delete" | "fill" | "completeStillLife" | "findCatalyst" | "rotateLeft" | "rotateRight" | "flipX" | "flipY" | "nextPhase" | "previousPhase" | "findSpot" | "place" | "openInstead" | "stampAnyway" | "cancel";

export type Theme = "plain" | "age" | "trails" | "cycle";

export type Reply = { "type": "catalogue" } & Catalogue | { "type": "frame" } & Frame | { "type": "notice", text: string, isError: boolean, } | { "type": "identified", text: string, budget: string, answer: number, facts: Array<Fact>, isProved: boolean, isStopped: boolean, hasRecipe: boolean, settlesAt: string | null, } | { "type": "verdict", solvedId: string | null, isSolved: boolean, text: string, answer: number, } | { "type": "copied", isCut: boolean, } | { "type": "file", name: string, mediaType: string, } | { "type": "link", fragment: string, generation: string, isAnswer: boolean, } | { "type": "tooLargeToLink", format: string, answer: number, } | { "type": "linkOpened", revision: number, } | { "type": "saved", revision: number, round: number, } | { "type": "drawing", round: number, likeness: DrawingPreview, } | { "type": "described", likeness: DrawingPreview, fingerprint: string, } | { "type": "restored", round: number, revision: number, isDrawing: boolean, } | { "type": "done", error: string | null, } | { "type": "undoable", text: string, undoMoves: number, } | { "type": "question", text: string, anyway: string, } | { "type": "choice", names: Array<string>, } | { "type": "scripted", startsItself: boolean, aimsView: boolean, stopsAt: string | null, } | { "type": "parentOffer", text: string, } | { "type": "noSolution", text: string, } | { "type": "comparison" } & ComparisonTable | { "type": "census" } & CensusTable;

export type DrawingPreview = { name: string | null, population: string, thumbnail: Sketch, 
/**
 * What the drawing began as, if it was last edited in a later generation.
 */
start: StartPreview | null, };

export type StartPreview = { generation: string, thumbnail: Sketch, };

export type ComparisonTable = { 
/**
 * The number of generations that were asked for.
 */
generations: string, rows: Array<ComparisonRow>, 
/**
 * Whether no engine's cells were found to differ.
 */
agree: boolean, 
/**
 * What was raced, as a phrase.
 */
board: string, 
/**
 * Why `auto` can beat the engines that it uses on such a board.
 */
aboutAuto: string, answer: number, };

export type ComparisonRow = { 
/**
 * The id of one of the catalogue's engines.
 */
engine: string, title: string, 
/**
 * How the engine works, in a sentence.
 */
summary: string, 
/**
 * Whether this engine could take the board at all.
 */
hasRun: boolean, 
/**
 * The number of generations that this engine managed.
 */
generations: string, finished: boolean, seconds: number, 
/**
 * The generations that the engine took in a second.
 */
rate: number, bytes: number, 
/**
 * Why the engine could not start or go on. An unfinished row without a refusal ran out of time.
 */
refusal: string | null, 
/**
 * Whether the engine's cells agree with another engine's, or null if they could not be checked.
 */
agrees: boolean | null, };

export type CensusTable = { rule: string, symmetry: string, prefix: string, isRunning: boolean, soups: string, 
/**
 * The soups searched in a second.
 */
rate: number | null, objects: string, kinds: number, groups: Array<FindGroup>, };

export type FindGroup = { title: string, finds: Array<Find>, leftOut: number, };

export type Find = { id: string, label: string, detail: string, 
/**
 * The figure beside the label, which is mostly how often the find was seen.
 */
figure: string, 
/**
 * The first soup that has the find.
 */
soup: string, 
/**
 * A picture of the find, which is sent only the first time that a search lists it.
 */
thumbnail: Sketch | null, };

export type Catalogue = { commands: Array<CommandInfo>, patterns: Array<GalleryEntry>, 
/**
 * The named rules. The id of each is its notation.
 */
rules: Array<Choice>, 
/**
 * The named rules in which soups can be searched.
 */
soupRules: Array<Choice>, symmetries: Array<Choice>, edges: Array<Choice>, engines: Array<Choice>, themes: Array<Choice>, formats: Array<Choice>, 
/**
 * The ids of the formats that are pictures.
 */
pictureFormats: Array<string>, lessons: Array<Lesson>, challenges: Array<ChallengeText>, 
/**
 * The most bytes in a file or a request.
 */
largestMessage: number, 
/**
 * The name of the pattern and options that the program was started with, if any. A stored session that began
 * from something else should not replace them.
 */
launch: string | null, };

export type CommandInfo = { command: Command, label: string, group: string, 
/**
 * The keys as `KeyboardEvent.key` spells them, after any `Ctrl+` or `Shift+`; the space bar is `Space`.
 */
keys: Array<string>, };

export type Choice = { id: string, name: string, summary: string, };

export type GalleryEntry = { id: string, name: string, otherNames: Array<string>, category: string, 
/**
 * Whether the pattern is listed among the parts, whatever its category.
 */
isPart: boolean, 
/**
 * Whether the pattern comes from the user's folders, and so may fail to load.
 */
isFile: boolean, 
/**
 * The pattern's place among the few that a newcomer is shown first.
 */
favourite: number | null, summary: string, thumbnail: Sketch, };

export type Sketch = { 
/**
 * The rows of cells: `.` is empty, `O` has the first colour after the ground's, `P` the next, and so on.
 */
rows: Array<string>, 
/**
 * The ground's colour and then the cells' colours, or none if the theme decides.
 */
colours: Array<[number, number, number]>, };

export type Lesson = { title: string, text: string, before: Sketch, after: Sketch, };

export type ChallengeText = { id: string, title: string, task: string, };

export type Fact = { label: string, value: string, 
/**
 * What the figure is, in plain words.
 */
meaning: string, };

export type Frame = { raster: Raster, 
/**
 * The x and y of the cell at the raster's top left.
 */
corner: [string, string], status: Status, 
/**
 * The board, or the window of an infinite plane. Endless sides reach past the screen.
 */
board: ScreenArea | null, selection: ScreenArea | null, 
/**
 * The outline of the held piece. Its cells are in the raster.
 */
stamp: ScreenArea | null, held: HeldKind | null, 
/**
 * The ports of the held piece, and the free ports on the board that it could join.
 */
ports: Array<PortMark>, 
/**
 * What would come of placing the held piece where it is.
 */
foresight: ForecastLine | null, 
/**
 * The x and y of the held piece's middle, or else of the cursor or the pointer.
 */
position: [string, string] | null, 
/**
 * The width and height of the held piece, or else of the selection.
 */
extent: [string, string] | null, 
/**
 * The cell under the keyboard cursor.
 */
cursor: ScreenArea | null, 
/**
 * The cell under the cursor, or else the one that a lesson is about, or else the one under the pointer.
 */
cell: CellReport | null, run: RunSoFar, 
/**
 * The population graph, as pairs of generation, counted from the first of the run, and population.
 */
graph: Array<[number, number]>, 
/**
 * The places of the graph's pairs that end a long stretch in which no generation was seen.
 */
graphGaps: Array<number>, 
/**
 * Whether every generation was seen, so that the graph holds the least and the greatest population.
 */
isGraphComplete: boolean, 
/**
 * The objects on the screen, while they are outlined.
 */
outlines: Array<ScreenOutline> | null, labels: Array<ScreenLabel>, 
/**
 * The text of the selection's label.
 */
selectedLabel: string | null, };

export type RunSoFar = { first: string, last: string, 
/**
 * The board's generation, counted from the first.
 */
elapsed: number, 
/**
 * The generations after the first in which cells were changed by hand.
 */
edits: Array<string>, 
/**
 * The generation from which the board only repeats, if that is known and within the run.
 */
settlesAt: string | null, };

export type ChallengeCard = { 
/**
 * The id of a built-in challenge. No other has an id, a hint or a solution.
 */
id: string | null, hint: string | null, title: string, task: string, 
/**
 * The pattern that the board must become.
 */
target: Sketch | null, 
/**
 * The number of live cells that every attempt starts with.
 */
givenPopulation: string, author: Author, };

export type Author = "user" | "gol" | "sender";

export type RuleCounts = { birth: Array<CountOutcome>, survival: Array<CountOutcome>, };

export type CountOutcome = "never" | "sometimes" | "always";

export type ForecastLine = { text: string, tone: Tone, };

export type Tone = "waiting" | "good" | "neutral" | "bad";

export type ScreenOutline = { area: ScreenArea, label: string, };

export type ScreenLabel = { x: number, y: number, lines: Array<string>, };

export type PortMark = { area: ScreenArea, role: PortRole, 
/**
 * The way that the signal goes, as steps to the right and down.
 */
heading: [number, number], 
/**
 * Whether the signal is a glider, whose lane leads up to an input and away from any other port.
 */
hasLane: boolean, 
/**
 * Whether the port is the held piece's, and not the board's.
 */
isHeld: boolean, };

export type PortRole = "in" | "out" | "spare" | "signal";

export type HeldKind = "move" | "copy" | "pattern";

export type Raster = { columns: number, rows: number, x: number, y: number, 
/**
 * The screen pixels across a raster pixel. From 3 up it is a whole number.
 */
scale: number, 
/**
 * A raster pixel covers 2^shrink cells a side.
 */
shrink: number, 
/**
 * The middle of the screen, if the cells are hexagons. Every place in the frame is then square, as
 * `picture::hexagons` has it, and is to be slanted about this one.
 */
slantedAbout: [number, number] | null, };

export type ScreenArea = { x: number, y: number, width: number, height: number, };

export type CellReport = { area: ScreenArea, 
/**
 * Whether the cell is drawn as alive.
 */
alive: boolean, neighbours: number, 
/**
 * Whether that number of live neighbours has a say in what happens.
 */
isDecidedByCount: boolean, 
/**
 * The cells that count as neighbours: nine bits, from the top left down to the bottom right.
 */
counted: number, 
/**
 * What happens to the cell next, and why, as a sentence.
 */
reason: string, };

export type Status = { generation: string, population: string, populationInView: string, percentAlive: number, percentOf: Region, name: string | null, comments: Array<string>, rule: string, 
/**
 * What the rule does with each count, or null for a rule that is a table or has a wider range.
 */
ruleCounts: RuleCounts | null, 
/**
 * Whether the rule has B0, so that some or all generations are drawn with the dead cells for the live ones.
 */
isDrawnInverted: boolean, 
/**
 * The states to draw in, if the rule has more than two.
 */
states: Array<StateChoice>, 
/**
 * The state that is chosen to draw in.
 */
pen: number, 
/**
 * Whether the rule is History or Super, or null if it cannot be.
 */
showsHistory: boolean | null, width: number, height: number, edge: string, 
/**
 * The engine that was asked for, which may be `auto`.
 */
engineChoice: string, 
/**
 * The engine at work.
 */
engine: string, 
/**
 * The ids of the engines that cannot run this board.
 */
unfitEngines: Array<string>, running: boolean, 
/**
 * The generations a second that were asked for, or null for no limit.
 */
speed: number | null, 
/**
 * Whether the speed is that of the pattern's script, and lasts only for this round.
 */
isSpeedScripted: boolean, 
/**
 * The generations a second that are measured while the board runs.
 */
rate: number | null, 
/**
 * The long work under way that Stop cancels.
 */
task: TaskProgress | null, 
/**
 * The picture being drawn, which has a command of its own to cancel it.
 */
picture: TaskProgress | null, fate: FateLine | null, autoStop: boolean, density: number, tool: Tool, theme: Theme, teaching: boolean, keepFitting: boolean, canUndo: boolean, canRedo: boolean, 
/**
 * A number that changes whenever Undo comes to mean something else.
 */
undoMoves: number, 
/**
 * Whether Back goes to an earlier generation, or offers to find one.
 */
canGoBack: boolean, 
/**
 * Whether there are live cells, and the screen shows none of them.
 */
isOutOfView: boolean, 
/**
 * A number that changes with every edit and every halt: whenever there is something new to `save`.
 */
revision: number, 
/**
 * The round's id, which stays the same through edits, until another round takes its place.
 */
round: number, 
/**
 * Whether the round was changed by hand.
 */
isDrawing: boolean, 
/**
 * Whether the round is a random fill that nobody has changed.
 */
isRandom: boolean, challenge: ChallengeCard | null, 
/**
 * The `answer` of each reply that is still true of the board.
 */
answers: Array<number>, };

export type Region = "board" | "window" | "view";

export type TaskProgress = { label: string, 
/**
 * The share of the task that is done, from 0 to 1.
 */
progress: number, };

export type StateChoice = { state: number, name: string, colour: [number, number, number], };

export type FateLine = { kind: FateKind, text: string, };

export type FateKind = "died" | "frozen" | "repeats";

export type Tool = "draw" | "erase" | "select" | "pan";
