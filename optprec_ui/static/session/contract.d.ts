// Written by `make contract` from the Python, which explains each type.
export type Spot = [number, number];
export type WhyTab = "line" | "program" | "ranking";
export type SceneKind = "example" | "opened" | "edited" | "drawn" | "attempt" | "solved";
export type PackedArray = {
  $array: string;
  kind: "u1" | "u2" | "i4" | "f4" | "f8";
  columns: number;
};
export type ByStage = {
  $stages: Array<any>;
  beat: number;
};
export type BySide = {
  $sides: [any, any];
};
export type During = {
  $from: any;
  $until: any;
};
export type Tags = {
  $ids?: any;
  $sets?: any;
  $removable?: boolean;
  $choices?: boolean;
  $glides?: boolean;
  $spare?: boolean;
  $avoided?: boolean;
  $whose?: string;
  $only?: string;
};
export type Key = {
  glyph: string;
  colour: string;
  text: string;
  help: string;
  shows?: string;
};
export type PlotContent = {
  title: string;
  help: string;
  legend: Array<any>;
  figure: any;
  sided?: boolean;
  square?: boolean;
  outside?: any;
  whole?: [number, number, number, number];
};
export type Figure = {
  name: string;
  value: string;
  help: string;
};
export type Badge = {
  text: string;
  help: string;
};
export type Score = {
  value: string;
  change: string;
  trend: number;
  interval: string;
  numbers: Array<Figure>;
  top: Record<string, string>;
  summary: string;
};
export type FilmFrame = {
  colour: string;
  captures: boolean;
  removed: number | null;
  scores: Array<Score>;
  beats: [string, string, string];
  algorithm: [string, string, string];
  aside?: string;
};
export type Order = {
  places: any;
  tied: any;
  accepted: number;
  found: number;
};
export type RankedList = {
  ids: any;
  names?: Array<string>;
  positive: any;
  events: any;
  orders: Array<Order>;
  size: number;
  positives: number;
};
export type Side = {
  name: string;
  task: string;
  basis: string;
  ranking: RankedList;
  otherModel?: RankedList;
};
export type Contest = {
  name: string;
  checkable: boolean;
  table: Array<Array<string>>;
  text: string;
  help: string;
};
export type CutState = {
  kind: "budget" | "precision" | "recall" | null;
  value: number;
  counts: Array<string>;
};
export type OrderScore = {
  name: string;
  guaranteed: string;
  heldOut: string;
};
export type Verdict = {
  scores: Array<OrderScore>;
  text: string;
  help: string;
  best: Array<[number, number]> | null;
};
export type Branch = {
  id: number;
  target: number;
  captures: number;
  reach: number;
  ends: boolean;
  paths: Array<string>;
  forced: Array<[number, number]>;
};
export type Junction = {
  node: number;
  stage: number;
  branches: Array<Branch>;
  folded: number;
};
export type ChoiceMap = {
  junctions: Array<Junction>;
  paths: Array<string>;
  note: string;
};
export type Line = {
  angle: number;
  offset: number;
  scale: number;
};
export type Turns = {
  angle: number;
  offset: any;
  scale: any;
  norm: any;
  cost: any;
  captured: any;
};
export type WhyStage = {
  sentence: string;
  cost: number;
  norm: number;
  captured: number;
  anchored: boolean;
  shares: Array<[number, string]>;
  traces: Array<any>;
  line?: Line;
  band?: any;
  anchor?: Array<[number, number]>;
  turns?: Turns;
};
export type Lateness = {
  ids: any;
  ahead: any;
  fewest: any;
  weights: any;
};
export type Why = {
  stages: Array<WhyStage>;
  degrees: any;
  mean: any;
  factor: any;
  keys: Array<Key>;
  plots: Record<string, PlotContent>;
  areas: Array<any>;
  ranking: string;
  lateness?: Lateness;
};
export type Feature = {
  name: string;
  values: any;
  words: Array<string>;
};
export type PointTable = {
  digest: string;
  ids: any;
  names: Array<string>;
  positive: any;
  heldOut: any;
  features: Array<Feature>;
  editable: boolean;
};
export type PointRow = [number | null, Array<string>, boolean, boolean];
export type Faces = {
  ids: any;
  texts?: Array<string>;
  pixels?: any;
  size?: [number, number];
};
export type Film = {
  title: string;
  caption: string;
  frames: Array<FilmFrame>;
  sides: Array<Side>;
  plots: Record<string, PlotContent>;
  palette: Record<string, string>;
  terms: Array<[string, string]>;
  program?: Badge;
  verdict?: Verdict;
  map?: ChoiceMap;
  warning?: string;
  contest?: Contest;
  cut?: CutState;
  why?: Why;
  points?: PointTable;
  faces?: Faces;
  hint: string | null;
  drawable: boolean;
  both: boolean;
  aside: boolean;
  roomy: boolean;
  forced: number;
  probe: number | null;
};
export type Control = {
  name: string;
  label: string;
  help: string;
  kind: "select" | "slider" | "switch" | "checkbox" | "button";
  group: string;
  value: any;
  options: Array<[any, string]>;
  enabled: boolean;
  note: string;
};
export type ToolState = {
  canUndo: boolean;
  canRedo: boolean;
  colours: Record<string, string>;
  offered?: Array<string>;
};
export type Download = {
  format: "png" | "svg";
  request: number;
};
export type ChallengeState = {
  title: string;
  task: string;
  hint: string;
  code: string;
  status: string;
  solved: boolean;
  lesson: string;
  click: "guess" | "force" | "nothing";
  onward: string;
};
export type Lit = {
  group: string;
  ids: any;
  side: number;
};
export type Inspected = {
  tabs: Array<string>;
  tab: string | null;
  blocks: Array<any>;
  point: number | null;
  card: Array<any>;
  lateness: Lateness | null;
  problem: string;
  lit: Lit | null;
};
export type StepOutline = {
  title: string;
  code: string;
  task: "goal" | "number" | "choice" | "text" | null;
  own: boolean;
};
export type LessonOutline = {
  name: string;
  title: string;
  summary: string;
  code: string;
  source: string;
  steps: Array<StepOutline>;
};
export type TaskState = {
  question: string;
  options: Array<string>;
  several: boolean;
  answer: string;
  solved: boolean;
  status: string;
  reply: string;
  hint: string;
};
export type StepState = {
  visit: number;
  html: string;
  numbers: Array<string>;
  parts: Array<string>;
  why: "line" | "program" | "ranking";
  turn: number;
  verdicts: Record<string, [string, boolean]>;
  conceals: boolean;
  changed: boolean;
  scene: string;
  task: TaskState | null;
  problem: string;
  handIn: string;
};
export type Live = {
  stage: number;
  heldOut: boolean;
  cue: number;
  dataset: number;
  stopped: boolean;
  mapOpen: boolean;
  why: boolean;
  challenge: ChallengeState | null;
  controls: Array<Control>;
  presentation: boolean;
  tools: ToolState;
  download: Download | null;
  inspector: Inspected;
  step?: StepState;
};
export type Kept = {
  id: string;
  lineage: string;
  kind: "example" | "opened" | "edited" | "drawn" | "attempt" | "solved";
  replaces: string;
  title: string;
  points: number;
  challenge: string;
  private: boolean;
  stage: number;
  scene: string;
};
export type Restore = {
  type: "restore";
  scene?: string;
  link?: string;
  stage?: number;
  kind?: "example" | "opened" | "edited" | "drawn" | "attempt" | "solved";
  lineage?: string;
};
export type Plain = {
  type: "undo" | "redo" | "unforce" | "frame" | "stop" | "resume" | "restart" | "nextChallenge" | "check";
};
export type SetControl = {
  type: "set";
  name: string;
  value?: any;
};
export type Seek = {
  type: "seek";
  stage: number;
};
export type ReportStage = {
  type: "stage";
  stage: number;
  cue: number;
};
export type Judge = {
  type: "judge";
  heldOut: boolean;
};
export type Open = {
  type: "open";
  dialog: "data" | "share" | "export" | "challenges" | "tour";
};
export type Force = {
  type: "force";
  stage: number;
  id: number;
};
export type TakeRoute = {
  type: "route";
  forced: Array<[number, number]>;
  stage: number;
};
export type ShowMap = {
  type: "map";
  open: boolean;
};
export type Guess = {
  type: "guess";
  id: number;
};
export type SetCut = {
  type: "cut";
  kind: "budget" | "precision" | "recall" | null;
  value: number;
};
export type Inspect = {
  type: "inspect";
  tab: string | null;
  point: number | null;
};
export type Use = {
  type: "use";
  key: string;
  values: Array<any>;
};
export type Light = {
  type: "light";
  group: string | null;
};
export type Probe = {
  type: "probe";
  spot: [number, number] | null;
};
export type SavePlots = {
  type: "picture";
  format: "png" | "svg";
};
export type ReportWhy = {
  type: "whyTab";
  tab: "line" | "program" | "ranking";
  turn: number;
};
export type StepWork = {
  answer: string;
  scene: string;
};
export type OpenStep = {
  answer: string;
  scene: string;
  type: "step";
  lesson: string;
  index: number;
  student: string;
  visit: number;
  reset: boolean;
  unjudged: Record<string, string>;
};
export type GiveAnswer = {
  type: "answer";
  text: string;
};
export type AskHandIn = {
  type: "handIn";
  student: string;
  work: Record<string, StepWork>;
};
export type Saved = {
  type: "saved";
};
export type Stroke = {
  stroke: string;
  preview?: boolean;
};
export type Add = {
  stroke: string;
  preview?: boolean;
  type: "add";
  positive: boolean;
  spots: Array<[number, number]>;
};
export type Move = {
  stroke: string;
  preview?: boolean;
  type: "move";
  id: number;
  spot?: [number, number];
};
export type Flip = {
  stroke: string;
  preview?: boolean;
  type: "flip";
  id: number;
};
export type Erase = {
  stroke: string;
  preview?: boolean;
  type: "erase";
  spots: Array<[number, number]>;
  radii: [number, number];
};
export type Clear = {
  stroke: string;
  preview?: boolean;
  type: "clear";
};
export type Operation = Plain | Restore | SetControl | Seek | ReportStage | Judge | Force | TakeRoute | ShowMap | Guess | SetCut | Inspect | Use | Light | Probe | SavePlots | ReportWhy | OpenStep | GiveAnswer | AskHandIn | Saved | Add | Move | Flip | Erase | Clear;
export type Tone = "plain" | "note" | "problem" | "heading";
export type TextBlock = {
  kind: "text";
  text: string;
  tone: "plain" | "note" | "problem" | "heading";
};
export type RemarksBlock = {
  kind: "remarks";
  sentences: Array<string>;
};
export type TableColumn = {
  name: string;
  help: string;
  format: string;
  values: Array<any>;
};
export type TableBlock = {
  kind: "table";
  name: string;
  columns: Array<TableColumn>;
};
export type FiguresBlock = {
  kind: "figures";
  figures: Array<Figure>;
};
export type ProgramBlock = {
  kind: "program";
  lines: Array<[string, string, string]>;
};
export type ButtonBlock = {
  kind: "button";
  key: string;
  label: string;
  help: string;
  remark: string;
  primary: boolean;
  file: string;
};
export type FormBlock = {
  kind: "form";
  key: string;
  label: string;
  help: string;
  fields: Array<[string, string]>;
};
export type CodeBlock = {
  kind: "code";
  name: string;
  text: string;
  qr: string;
};
export type CopyBlock = {
  kind: "copy";
  label: string;
  text: string;
  remark: string;
};
export type PlotBlock = {
  kind: "plot";
  key: string;
  content: PlotContent;
};
export type Spread = {
  name: string;
  value: string;
  place: number;
  spreads: Array<Array<number>>;
  help: string;
  effect: number;
};
export type SpreadsBlock = {
  kind: "spreads";
  rows: Array<Spread>;
  effect: string;
};
export type MessageBlock = {
  kind: "message";
  pieces: Array<[string, number]>;
};
export type ControlsBlock = {
  kind: "controls";
  key: string;
  controls: Array<Control>;
  label: string;
  layout: "row" | "drawer" | "several";
};
export type SourceBlock = {
  kind: "source";
  key: string;
  mostBytes: number;
};
export type SideBySide = {
  kind: "sideBySide";
  parts: Array<Array<any>>;
};
export type Block = TextBlock | RemarksBlock | TableBlock | FiguresBlock | ProgramBlock | ButtonBlock | FormBlock | CodeBlock | CopyBlock | PlotBlock | SpreadsBlock | MessageBlock | ControlsBlock | SourceBlock | SideBySide;
export type Act = {
  type: "act";
  key: string;
  values: Array<any>;
};
export type Request = {
  client: string;
  operations: Array<Record<string, any>>;
  dialog: string | null;
};
export type PanelContent = {
  title: string;
  blocks: Array<TextBlock | RemarksBlock | TableBlock | FiguresBlock | ProgramBlock | ButtonBlock | FormBlock | CodeBlock | CopyBlock | PlotBlock | SpreadsBlock | MessageBlock | ControlsBlock | SourceBlock | SideBySide>;
};
export type Outcome = {
  problem: string;
  file: string;
  content: string;
};
export type Shown = {
  film?: any;
  live: Live;
  notice: string | null;
  dialog: PanelContent | null;
  outcomes: Array<Outcome>;
};
export type Address = {
  link: string;
  asOpened: boolean;
};
export type Reply = {
  applied: number;
  kept: Array<Kept>;
  view?: Shown;
  progress?: [number, string];
  address?: Address;
};
export type Beginning = {
  opening: string;
  first: Restore;
  earlier: Restore | null;
  shown: boolean;
  address: string;
  root: string;
};
export type LessonBeginning = {
  name: string;
  lesson: string;
};
