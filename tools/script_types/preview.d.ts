// What preview/state.py and preview/server.py send, and what the preview's scripts pass to each other.

interface BuildState {
  project: string;
  token: string;
  filesOrigin: string;
  publications: string[];
  name: string;
  publication: { title: string; audience: string; bound: boolean } | null;
  building: boolean;
  current: boolean;
  finished: boolean;
  oldSettings: boolean;
  diagnostics: Diagnostic[];
  withheld: Withheld[];
  files: BuiltFile[];
  /** Counts the changes to the project's files. */
  edit: number;
  /** The last of them that changed a source. */
  change: number;
  focus: Focus | null;
}

interface SourceLine {
  file: string;
  line: number;
}

interface Diagnostic extends SourceLine {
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
  pages: PageSize[] | null;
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

type PlacedBlock = PageArea & SourceLine;

/** `source` is a block's file and line, as in its `data-source`. */
interface WebBlock {
  path: string;
  source: string;
}

/** Where the last edit is printed. */
type Focus = (PlacedBlock & { path: string }) | WebBlock;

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
  /** A block to scroll to and light up. */
  reveals?: string;
}

/** From the preview to bridge.js. */
type ScrollRequest = Pick<WebPlace, "top" | "reveals">;

/** From bridge.js to the preview. A project's own scripts could send anything in its place. */
interface BridgeReport {
  says: "loaded" | "moved" | "picked";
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
  "source-picked": CustomEvent<SourceLine>;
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
  | ("legend" | "bleed-legend" | "safe-legend");
