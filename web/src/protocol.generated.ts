// Generated from src/playground/protocol by `BLESS=1 cargo test --all-features --lib typescript`.

export type BlankExercise = {
/**
 * The same for each text that has this tree and these conventions. Answers are saved under it.
 */
key: string, task: string,
/**
 * Whether the search has an α and a β.
 */
hasWindow: boolean,
/**
 * The inner nodes, by their places in the drawing, each after its children.
 */
solvingOrder: Array<number>, drawing: PageDrawing, };

/**
 * The position of a game. Players are counted from 0.
 */
export type BoardView = { players: Array<string>,
/**
 * The owner of each cell, in tic-tac-toe and Connect Four.
 */
cells: Array<number | null>,
/**
 * The cell that was taken last.
 */
lastCell: number | null,
/**
 * The cells of each winning line.
 */
winningCells: Array<number>,
/**
 * The tokens of Ludo.
 */
tokens: Array<TokenView>,
/**
 * The tile on which each player of Ludo comes out.
 */
entries: Array<number | null>,
/**
 * The next turn, unless the game is over.
 */
turn: TurnView | null, winner: number | null, log: Array<LoggedMove>, };

export type BoxKind = "value" | "alpha" | "beta";

/**
 * The order into which the children of each node are put before the search.
 */
export type ChildOrder = "" | "best" | "fewest" | "worst" | "random";

export type DrawnNode = { path: NodePath,
/**
 * Who moves there, such as `max` or `player 2`, unless it is a leaf.
 */
turn: string | null,
/**
 * A leaf as it would be typed.
 */
leaf: string | null,
/**
 * Its probability, if it is an outcome of a chance node.
 */
weight: string | null, };

/**
 * Something that the old text had and the new one lacks, although the change was not about it.
 */
export type EditLoss = "otherTrees" | "comments" | "notation" | "weights";

export type EditRequest = { subject: TextSubject, path: NodePath, change: NodeChange, };

export type EditedText = { text: string,
/**
 * The node to select next.
 */
path: NodePath,
/**
 * The page asks before it takes a text that has lost anything.
 */
losses: Array<EditLoss>, };

/**
 * A message of the engine. Each request ends with exactly one `answer` or `fault`, and any number
 * of the others may come before that.
 */
export type EngineMessage = { "answer": PageResponse } | { "fault": PageFault } | { "progress": { nodes: number, status: string, } } | { "output": { lines: Array<StyledLine>, watch: number | null, } } | { "file": TextFile };

/**
 * The engine's move, and its reasons.
 */
export type EngineThoughts = { mover: number,
/**
 * The label of the chosen move.
 */
best: string, moves: Array<MoveOpinion>,
/**
 * What the numbers among the opinions mean.
 */
scale: string,
/**
 * How much work the search was, in a sentence or two.
 */
work: string, };

export type EnterRequest = { text: string,
/**
 * The width of the REPL.
 */
columns: number,
/**
 * How many entries the page has sent before this one.
 */
number: number,
/**
 * Whether the text is an example, which runs in a session of its own.
 */
isExample: boolean, };

export type ExerciseRequest = { seed: number, branching: number, depth: number, };

export type FigureRequest = { subject: SubjectSource,
/**
 * Its extension chooses the format.
 */
file: string,
/**
 * Whether to draw the tree without its search. A blank script has no options either.
 */
blank: boolean,
/**
 * The step to draw in the place of the result. A replay opens at that step.
 */
step: number | null, };

/**
 * What a student has typed in one box at a node.
 */
export type FilledBox = { path: NodePath, field: BoxKind, text: string, };

/**
 * A game so far. The engine keeps no game, and plays the moves again for each request.
 */
export type GameRequest = {
/**
 * The name of a built-in game.
 */
game: string, seed: number,
/**
 * Monte Carlo search ignores it.
 */
depth: number, opponent: Opponent,
/**
 * The labels of the moves.
 */
moves: Array<string>, };

export type LoggedMove = { mover: number,
/**
 * False for a pass, about which nobody is asked.
 */
asked: boolean, told: StyledLine, };

export type MarkRequest = { subject: SubjectSource,
/**
 * The nodes that the student has struck.
 */
pruned: Array<NodePath>, entries: Array<FilledBox>, };

export type MarkedExercise = { correct: boolean,
/**
 * The verdict and the first wrong step, or else why a box cannot be read.
 */
sentences: Array<StyledLine>,
/**
 * All that is wrong, and advice.
 */
details: Array<StyledLine>,
/**
 * The nodes that the search prunes and the student has not struck.
 */
missed: Array<NodePath>,
/**
 * The nodes that the student has struck and the search does not prune.
 */
extra: Array<NodePath>,
/**
 * Whether each entry of the request is right.
 */
entries: Array<boolean>,
/**
 * The entries of the request that cannot be read. If there are any, nothing is marked.
 */
unreadable: Array<number>,
/**
 * The nodes at which the sentences find fault.
 */
named: Array<NamedNode>,
/**
 * The first step of the search that contradicts the student, counted from 1.
 */
step: number | null,
/**
 * The node that takes that step.
 */
firstWrong: NodePath | null, };

export type MoveOpinion = { label: string, name: string, opinion: string, };

/**
 * A node, and what the sentences of a mark call it.
 */
export type NamedNode = { path: NodePath, name: string, };

/**
 * A change to one node of a drawing, or to the options that come with its root.
 */
export type NodeChange = { "setLeaf": string } | { "setMover": NodeMover } | { "setWeight": string } | { "removeOption": string } | "addChild" | "remove" | "moveLeft" | "moveRight";

/**
 * Who moves at a node.
 */
export type NodeMover = "max" | "min" | "chance" | { "player": number };

/**
 * The way from the root to a node: the index of a child at each step, counted from 0.
 */
export type NodePath = Array<number>;

export type OfferedMove = { label: string,
/**
 * What the move does, in words that follow the player's name.
 */
told: string, };

export type Opponent = "ai" | "mcts";

/**
 * An option that is not at its default, such as `:bounds [0 2]`.
 */
export type OptionInForce = { name: string,
/**
 * As it is written after the name.
 */
value: string,
/**
 * Whether the text gives it, and not the page's controls.
 */
isFromText: boolean, };

export type PageDrawing = { svg: string,
/**
 * The search, in the form that the replay in `player.js` reads.
 */
search: Replay.Search,
/**
 * One for each node of `search`.
 */
places: Array<DrawnNode>, };

/**
 * Why a request has no answer.
 */
export type PageFault = { message: string, hint?: string | null,
/**
 * Where the fault starts and ends in the editor's text, in UTF-16 units as JavaScript counts.
 */
place?: [number, number] | null, };

/**
 * A request. Its answer is the variant of `PageResponse` that has the same name.
 */
export type PageRequest = { "searches": null } | { "watch": WatchRequest } | { "why": { subject: SubjectSource, path: NodePath, } } | { "figure": FigureRequest } | { "edit": EditRequest } | { "exercise": ExerciseRequest } | { "question": { subject: SubjectSource, } } | { "mark": MarkRequest } | { "board": GameRequest } | { "think": GameRequest } | { "decode": { bytes: Array<number>, } } | { "run": { text: string, } } | { "restore": { files: Array<TextFile>, script: string, } } | { "enter": EnterRequest } | { "showGame": null } | { "complete": { text: string, } } | { "awaits": { text: string, } };

/**
 * The answer to the variant of `PageRequest` that has the same name.
 */
export type PageResponse = { "searches": Array<WatchableSearch> } | { "watch": WatchedSearch } | { "why": Array<StyledLine> } | { "figure": string } | { "edit": EditedText } | { "exercise": string } | { "question": BlankExercise } | { "mark": MarkedExercise } | { "board": BoardView } | { "think": EngineThoughts } | { "decode": string } | { "run": Array<string> } | { "restore": ReplState } | { "enter": ReplState } | { "showGame": null } | { "complete": WordCompletions } | { "awaits": boolean };

/**
 * How the REPL's session stands after a request.
 */
export type ReplState = {
/**
 * The names that the user has defined.
 */
names: Array<string>,
/**
 * Each default that `:set` has given, such as `cut :strict`.
 */
settings: Array<string>,
/**
 * A script that defines them again, for an engine that cannot take over this one's memory.
 */
script: string,
/**
 * A sentence for each reason why that script may give other values.
 */
gaps: Array<string>,
/**
 * Whether a game waits for a move.
 */
isPlaying: boolean, };

export type StepChoice = { text: string, right: boolean,
/**
 * What to tell a student who picks it, if a known mistake leads to it.
 */
advice: string | null, };

/**
 * A question on what the search does in its next step.
 */
export type StepQuestion = { text: string, choices: Array<StepChoice>, };

/**
 * A line as spans, each of which is a CSS class and a text.
 */
export type StyledLine = Array<[string, string]>;

/**
 * Where the tree of a request comes from.
 */
export type SubjectSource = TextSubject | { answer: number, };

export type TextFile = { name: string, text: string, };

/**
 * The last tree of a text, and how to search it. The page files a student's answers under the JSON
 * of this, so a change to the fields loses the answers that browsers have stored.
 */
export type TextSubject = { text: string,
/**
 * The arguments of a `:set` that runs before the text.
 */
settings: string,
/**
 * The name of a search. With any other name, the text decides.
 */
search: string, order: ChildOrder,
/**
 * The seed of the random order.
 */
seed: number, };

export type TokenView = { player: number, progress: number,
/**
 * Its tile, if it is on the shared track.
 */
tile: number | null, };

export type TurnView = { mover: number, roll: number | null, moves: Array<OfferedMove>, };

export type WatchRequest = { subject: SubjectSource,
/**
 * The name of a second search, to be drawn beside the first.
 */
beside: string | null,
/**
 * Whether to make a question for each step.
 */
predicts: boolean, };

export type WatchableSearch = { name: string, about: string, };

export type WatchedSearch = {
/**
 * The search, and the one beside it if one is asked for.
 */
drawings: Array<PageDrawing>, summary: string, notes: Array<string>,
/**
 * What the user may not expect: that a part of the text, or an option, goes unused.
 */
warnings: Array<string>, options: Array<OptionInForce>,
/**
 * If questions are asked for, an entry for each step. Not every step has a question.
 */
questions: Array<StepQuestion | null> | null, };

export type WordCompletions = {
/**
 * The start of the word, as far as it is typed.
 */
typed: string, words: Array<string>, };

export const OPTION_MENUS = [
  {"choices":[{"caption":"α ≥ β","word":"equal"},{"caption":"α > β","word":"strict"}],"isForWatching":false,"label":"Cut when","name":"cut"},
  {"choices":[{"caption":"fail soft","word":"soft"},{"caption":"fail hard","word":"hard"},{"caption":"clamp, then test","word":"clamped"}],"isForWatching":false,"label":"Bounds","name":"fail"},
  {"choices":[{"caption":"left to right","word":"left"},{"caption":"right to left","word":"right"}],"isForWatching":false,"label":"Go from","name":"from"},
  {"choices":[{"caption":"as MAX sees them","word":"max"},{"caption":"negated, as in negamax","word":"mover"}],"isForWatching":true,"label":"Values","name":"view"},
] as const;
