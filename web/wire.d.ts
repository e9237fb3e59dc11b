// Generated from src/player/wire by `UPDATE=1 cargo test pages_types`.

export type Request = { "type": "frame" } | { "type": "viewport" } & Viewport | { "type": "command", command: Command, } | { "type": "pointer", phase: PointerPhase, x: number, y: number, } | { "type": "stroke", cells: Array<[string, string]>, pen: number, } | { "type": "pan", dx: number, dy: number, } | { "type": "zoom", factor: number, x: number, y: number, } | { "type": "fitLimit", cell: number, } | { "type": "speed", rate: number | null, } | { "type": "goTo", generation: string, } | { "type": "compare", generations: string, } | { "type": "density", percent: number, } | { "type": "rule", text: string, } | { "type": "pen", state: number, } | { "type": "ruleCount", isBirth: boolean, count: number, lives: boolean, } | { "type": "board", width: number, height: number, edge: string, } | { "type": "engine", id: string, } | { "type": "look", theme: Theme, dark: boolean, reducedMotion: boolean, } | { "type": "autoStop", on: boolean, } | { "type": "open", id: string, } | { "type": "stamp", id: string, } | { "type": "lesson", place: number, } | { "type": "challenge", id: string, } | { "type": "restartChallenge", isSolution: boolean, } | { "type": "check" } | { "type": "leaveChallenge" } | { "type": "setChallenge", terms: Terms, isBoardGiven: boolean, } | { "type": "paste", text: string, } | { "type": "link", text: string, } | { "type": "upload" } & Upload | { "type": "ruleFile", text: string, } | { "type": "export", format: string, 
/**
 * Counts only for pictures. Without it, a picture is of the selection if there is one, or else the board.
 */
scope: Scope | null, } | { "type": "identify", budget: string, } | { "type": "share" } | { "type": "save", unlessRevision: number | null, } | { "type": "restore", session: string, } | { "type": "drawing", session: string, name: string, action: DrawingAction, } | { "type": "keep" } | { "type": "rename", round: number, name: string, } | { "type": "search", rule: string, symmetry: string, prefix: string, } | { "type": "pauseSearch" } | { "type": "restoreSearch", result: string, } | { "type": "exportSearch" } | { "type": "openSoup", soup: string, };

export type Viewport = { width: number, height: number, 
/**
 * Screen pixels to a CSS pixel. No raster pixel is drawn smaller than this.
 */
density: number, };

export type Upload = { name: string, purpose: Purpose, };

export type Purpose = "open" | "paste" | "store";

export type Terms = { goal: OwnGoal, 
/**
 * The most cells that may be added to the given ones.
 */
mostAdded: number | null, words: string, };

export type OwnGoal = { "kind": "still" } | { "kind": "period", period: number, } | { "kind": "travels" } | { "kind": "dies" } | { "kind": "lasts", generations: number, } | { "kind": "becomes", pattern: string, };

export type Scope = "board" | "view" | "selection";

export type DrawingAction = "open" | "stamp" | "download" | "describe";

export type PointerPhase = "down" | "move" | "up" | "cancel" | "rest" | "leave";

export type Command = "start" | "stop" | "startOrStop" | "step" | "back" | "backOrDelete" | "reset" | "faster" | "slower" | "randomize" | "clear" | "identify" | "outline" | "cancelPicture" | "zoomIn" | "zoomOut" | "left" | "right" | "up" | "down" | "fit" | "keepFitting" | "teach" | "nextTheme" | "history" | "drawTool" | "eraseTool" | "selectTool" | "panTool" | "cursor" | "toggle" | "nextState" | "previousState" | "undo" | "redo" | "selectAll" | "selectLeft" | "selectRight" | "selectUp" | "selectDown" | "cut" | "copy" | "paste" | "move" | "delete" | "fill" | "rotateLeft" | "rotateRight" | "flipX" | "flipY" | "nextPhase" | "findSpot" | "place" | "openInstead" | "stampAnyway" | "cancel" | "showPatterns" | "showGoTo" | "showSettings" | "showHelp";

export type Theme = "plain" | "age" | "trails" | "cycle";

export type Reply = { "type": "catalogue" } & Catalogue | { "type": "frame" } & Frame | { "type": "notice", text: string, isError: boolean, } | { "type": "identified", text: string, isUnknown: boolean, budget: string, answer: number, facts: Array<Fact>, isProved: boolean, isStopped: boolean, settlesAt: string | null, } | { "type": "verdict", solvedId: string | null, isSolved: boolean, text: string, answer: number, } | { "type": "copied" } | { "type": "file", name: string, mediaType: string, } | { "type": "link", fragment: string, generation: string, isAnswer: boolean, } | { "type": "tooLargeToLink", format: string, answer: number, } | { "type": "linkOpened", revision: number, } | { "type": "saved", revision: number, round: number, } | { "type": "drawing", round: number, likeness: Likeness, } | { "type": "described", likeness: Likeness, fingerprint: string, } | { "type": "restored", round: number, revision: number, isDrawing: boolean, } | { "type": "done", error: string | null, } | { "type": "undoable", text: string, undoMoves: number, } | { "type": "question", text: string, anyway: string, } | { "type": "comparison" } & Comparison | { "type": "census" } & Census;

export type Likeness = { name: string | null, population: string, thumbnail: Sketch, 
/**
 * What it began as, if it was last edited in a later generation.
 */
start: StartLikeness | null, };

export type StartLikeness = { generation: string, thumbnail: Sketch, };

export type Comparison = { 
/**
 * The number of generations that were asked for.
 */
generations: string, rows: Array<ComparisonRow>, 
/**
 * No engine's cells were found to differ.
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
 * How it works, in a sentence.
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
 * Generations a second.
 */
rate: number, bytes: number, 
/**
 * Why it could not start or go on. An unfinished row without one ran out of time.
 */
refusal: string | null, 
/**
 * Null if its cells could not be checked against another engine's.
 */
agrees: boolean | null, };

export type Census = { rule: string, symmetry: string, prefix: string, isRunning: boolean, soups: string, 
/**
 * Soups a second.
 */
rate: number | null, objects: string, kinds: number, groups: Array<FindGroup>, };

export type FindGroup = { title: string, finds: Array<Find>, leftOut: number, };

export type Find = { id: string, label: string, detail: string, 
/**
 * How often it was seen.
 */
figure: string, 
/**
 * The first that has it.
 */
soup: string, 
/**
 * Only the first time that a search lists it.
 */
thumbnail: Sketch | null, };

export type Catalogue = { commands: Array<CommandInfo>, patterns: Array<GalleryEntry>, 
/**
 * The id of a rule is its notation.
 */
rules: Array<Choice>, 
/**
 * Those of the rules in which soups can be searched.
 */
soupRules: Array<Choice>, symmetries: Array<Choice>, edges: Array<Choice>, engines: Array<Choice>, themes: Array<Choice>, formats: Array<Choice>, 
/**
 * The ids of those formats that are pictures.
 */
pictureFormats: Array<string>, lessons: Array<Lesson>, challenges: Array<ChallengeText>, 
/**
 * The generations that the Identify command follows.
 */
usualBudget: string, 
/**
 * The most bytes in a file or a request.
 */
largestMessage: number, 
/**
 * Names the pattern and options that the program was started with, if any. A stored session that began
 * from something else should not replace them.
 */
launch: string | null, };

export type CommandInfo = { command: Command, label: string, group: string, 
/**
 * As `KeyboardEvent.key` spells them, after any `Ctrl+` or `Shift+`; the space bar is `Space`.
 */
keys: Array<string>, };

export type Choice = { id: string, name: string, summary: string, };

export type GalleryEntry = { id: string, name: string, otherNames: Array<string>, category: string, 
/**
 * Whether it is listed among the parts, whatever its category.
 */
isPart: boolean, 
/**
 * It comes from the user's folders, and so may fail to load.
 */
isFile: boolean, 
/**
 * Its place among the few that a newcomer is shown first.
 */
favourite: number | null, summary: string, thumbnail: Sketch, };

export type Sketch = { 
/**
 * `.` is an empty cell, `O` has the first colour after the ground's, `P` the next, and so on.
 */
rows: Array<string>, 
/**
 * The ground's and then the cells', or none if the theme decides.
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
board: Area | null, selection: Area | null, 
/**
 * The outline of the held piece. Its cells are in the raster.
 */
stamp: Area | null, held: Holding | null, 
/**
 * What would come of placing it there.
 */
foresight: Foresight | null, 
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
cursor: Area | null, 
/**
 * The cell under the cursor, or else the one that a lesson is about, or else the one under the pointer.
 */
cell: CellReport | null, run: Run, 
/**
 * Pairs of generation, counted from the first of the run, and population.
 */
graph: Array<[number, number]>, 
/**
 * The places of the pairs that end a long stretch in which no generation was seen.
 */
graphGaps: Array<number>, 
/**
 * Whether every generation was seen, so that the pairs hold the least and the most.
 */
isGraphComplete: boolean, 
/**
 * The objects on the screen, while they are outlined.
 */
outlines: Array<Outline> | null, };

export type Run = { first: string, last: string, 
/**
 * The board's generation, counted from the first.
 */
elapsed: number, 
/**
 * The generations after the first in which cells were changed by hand.
 */
edits: Array<string>, 
/**
 * The generation from which it only repeats, if that is known and within the run.
 */
settlesAt: string | null, };

export type ChallengeCard = { 
/**
 * Only a built-in one has an id, a hint and a solution.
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

export type RuleCounts = { birth: Array<Lives>, survival: Array<Lives>, };

export type Lives = "never" | "sometimes" | "always";

export type Foresight = { text: string, tone: Tone, };

export type Tone = "waiting" | "good" | "neutral" | "bad";

export type Outline = { area: Area, label: string, };

export type Holding = "move" | "copy" | "pattern";

export type Raster = { columns: number, rows: number, x: number, y: number, 
/**
 * Screen pixels to a raster pixel: a whole number from 3 up.
 */
scale: number, 
/**
 * A raster pixel covers 2^shrink cells a side.
 */
shrink: number, };

export type Area = { x: number, y: number, width: number, height: number, };

export type CellReport = { x: string, y: string, area: Area, 
/**
 * Whether the cell is drawn as alive.
 */
alive: boolean, neighbours: number, 
/**
 * Whether that number of live neighbours has a say in what happens.
 */
isDecidedByCount: boolean, 
/**
 * The cells that are its neighbours: nine bits, from the top left down to the bottom right.
 */
counted: number, 
/**
 * What happens to it next, and why, as a sentence.
 */
reason: string, };

export type Status = { generation: string, population: string, populationInView: string, percentAlive: number, percentOf: Region, name: string | null, comments: Array<string>, rule: string, 
/**
 * Null for a rule that is a table or has a wider range.
 */
ruleCounts: RuleCounts | null, 
/**
 * The rule has B0, and so some or all generations are drawn with the dead cells for the live ones.
 */
isDrawnInverted: boolean, 
/**
 * The states to draw in, if the rule has more than two.
 */
states: Array<StateChoice>, 
/**
 * The one that is chosen.
 */
pen: number, 
/**
 * Whether the rule is History or Super, unless it cannot be.
 */
showsHistory: boolean | null, width: number, height: number, edge: string, 
/**
 * The engine asked for, which may be `auto`, and the one at work.
 */
engineChoice: string, engine: string, 
/**
 * The ids of the engines that cannot run this board.
 */
unfitEngines: Array<string>, running: boolean, 
/**
 * Generations a second: asked for (null is unlimited), and measured while running.
 */
speed: number | null, rate: number | null, 
/**
 * Long work that Stop cancels.
 */
task: Task | null, 
/**
 * The picture being drawn, which has a command of its own to cancel it.
 */
picture: Task | null, fate: Fate | null, autoStop: boolean, density: number, tool: Tool, theme: Theme, teaching: boolean, keepFitting: boolean, canUndo: boolean, canRedo: boolean, 
/**
 * Changes whenever Undo comes to mean something else.
 */
undoMoves: number, canGoBack: boolean, 
/**
 * There are live cells, and the screen shows none of them.
 */
isOutOfView: boolean, 
/**
 * Changes with every edit and every halt: whenever there is something new to `save`.
 */
revision: number, 
/**
 * Stays the same through edits, until another round takes its place.
 */
round: number, 
/**
 * The round was changed by hand.
 */
isDrawing: boolean, 
/**
 * The round is a random fill that nobody has changed.
 */
isRandom: boolean, challenge: ChallengeCard | null, 
/**
 * The `answer` of each reply that is still true of the board.
 */
answers: Array<number>, };

export type Region = "board" | "window" | "view";

export type Task = { label: string, 
/**
 * The share of the task that is done, from 0 to 1.
 */
progress: number, };

export type StateChoice = { state: number, name: string, colour: [number, number, number], };

export type Fate = { kind: FateKind, text: string, };

export type FateKind = "died" | "frozen" | "repeats";

export type Tool = "draw" | "erase" | "select" | "pan";
