// What preview/state.py and preview/server.py send, and what the preview's scripts pass to each other.

interface BuildState {
  project: string;
  token: string;
  filesOrigin: string;
  publications: Described[];
  name: string;
  publication: Described | null;
  building: boolean;
  current: boolean;
  finished: boolean;
  /** Why the last good settings are in use, if they are. */
  oldSettings: "" | "broken" | "emptied" | "deleted";
  diagnostics: Diagnostic[];
  withheld: Withheld[];
  files: BuiltFile[];
  /** Counts the changes to the project's files. */
  edit: number;
  /** The last of them that changed a source. */
  change: number;
  focus: Focus | null;
}

interface Described {
  name: string;
  title: string;
  format: string;
  audience: string | null;
}

interface SourceLine {
  file: string;
  line: number;
}

/** `offset` is in UTF-16 units from the line's start. */
interface TextPoint extends SourceLine {
  offset?: number;
}

interface Picked extends TextPoint {
  /** False if a project's own script may have asked, when the keyboard must stay where it is. */
  takesFocus?: boolean;
  /** It was clicked on the pages, so they need not move. */
  isInSight?: boolean;
}

interface Diagnostic extends SourceLine {
  column: number;
  severity: string;
  code: string;
  message: string;
  hint: string;
  excerpt: { before: string; marked: string; after: string } | null;
}

interface Withheld extends SourceLine {
  kind: string;
  words: string;
  reason: string;
  in_doubt: boolean;
}

type PageSize = [width: number, height: number];
type Area = [left: number, top: number, right: number, bottom: number];

interface BuiltFile {
  path: string;
  note: string;
  stamp: string;
  /** A picture has one. */
  pages: PageSize[] | null;
  bound: boolean;
  webPages: string[] | null;
}

interface Pdf {
  path: string;
  stamp: string;
  pages: PageSize[];
}

interface PageArea {
  page: number;
  area: Area;
}

/** Its line is in the text as it is now. It has no file if it is from settings that the project lacks. */
type PlacedBlock = PageArea & TextPoint;

/** `source` is a block's file and line, as in its `data-source`. */
interface WebBlock {
  path: string;
  source: string;
}

/** `down` is about how far down the page the place itself is. */
type PageFocus = PageArea & { path: string; down: number };

/** Where a place in the text is printed. */
type Focus = PageFocus | WebBlock;

interface Found {
  focus: Focus | null;
  /** None of its file is in the publication. */
  isLeftOut: boolean;
}

/** It has either a problem or a focus. */
interface CitedPlace {
  problem?: string;
  focus?: PageFocus;
  source?: TextPoint | null;
}

type Look = "flash" | "quiet" | "none";

/** What the pages are to show. */
interface Goal {
  /** Without one, it is the last edit. */
  cursor: TextPoint | null;
  /** How many edits there had been when it was set. */
  edit: number;
  /** A remembered place comes before it. */
  yields?: boolean;
  /** From now on it is only marked, and the reader may scroll away. */
  isReached?: boolean;
  /** Where it was last found, and in which version of the pages. */
  focus?: Focus | null;
  version?: string;
}

interface Guides {
  bleed: number;
  safe: number;
  gutter: number;
  shop: string;
}

/** A page and how far down it the window starts, which outlasts any change of size. */
interface PagePlace {
  page: number;
  share: number;
}

interface WebPlace {
  path: string;
  top: number;
  /** The block at the top of the window. */
  source?: string;
}

/** From the preview to bridge.js. */
interface ScrollRequest {
  top?: number;
  /** The `data-source` of a block to mark. */
  reveals?: string;
  look?: Look;
  scrolls?: boolean;
}

/** From bridge.js to the preview. A project's own scripts could send anything in its place. */
interface BridgeReport {
  says: "loaded" | "moved" | "picked" | "leaves";
  path: string;
  top: number;
  source?: string;
}

type Status = [tone: "good" | "busy" | "bad", words: string];

/** How the pages and the editor speak to each other. */
interface WindowEventMap {
  /** The pages have shown this state. */
  "state-shown": CustomEvent<BuildState>;
  /** The reader asks for this line. The editor cancels it, unless it is folded away. */
  "source-picked": CustomEvent<Picked>;
  /** The writer has moved the cursor, and the file is saved. `offset` is in UTF-16 units from the line's start. */
  "cursor-moved": CustomEvent<SourceLine & { offset: number }>;
}

type Switch = "thumbnails" | "guides" | "follow";

interface Remembered extends Partial<Record<Switch, boolean>> {
  publication?: string;
  /** The editor's. */
  view?: Partial<EditorLook>;
  writing?: SourceLine;
  /** 0 fits the window. */
  zoom?: number;
  [publication: `about ${string}`]: Described | undefined;
  [publication: `file ${string}`]: string | undefined;
  [file: `place ${string}`]: PagePlace | WebPlace | undefined;
}

/** The elements of index.html, by id. */
interface Parts extends Record<PlainPart, HTMLElement> {
  publication: HTMLSelectElement;
  file: HTMLSelectElement;
  "page-number": HTMLInputElement;
  open: HTMLAnchorElement;
  download: HTMLAnchorElement;
  site: HTMLIFrameElement;
}

type PlainPart =
  | ("audience" | "page-tools" | "show-thumbnails" | "page-count" | "show-guides" | "follow")
  | ("zoom-out" | "zoom-fit" | "zoom-in" | "notice" | "thumbnails" | "pages" | "empty")
  | ("secrets" | "diagnostics" | "status" | "tally" | "show-secrets" | "source" | "edit")
  | ("legend" | "bleed-legend" | "safe-legend" | "go-to-line");
