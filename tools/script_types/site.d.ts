// What formats/site/ adds to site.js and titles.js, what Pagefind gives, and what the browser keeps.

/** Of each language on the site, as in prose/typography.py. */
declare const MARKS: Record<string, { point: string; percent: string; colon: string }>;
/** Those of templates/words/ that the scripts use. */
declare const WORDS: Record<
  | ("all_results" | "any" | "filter" | "not_loaded" | "nothing_found" | "search")
  | ("as_written" | "kept" | "look_up" | "modifier" | "reset" | "roll" | "rolled" | "total" | "work_out")
  | ("choose_dice" | "keep_these")
  | ("copied" | "copy_link" | "draw" | "print" | "roll_another" | "share"),
  string
>;

interface Title {
  role: "rule" | "lead" | "tool" | "form";
  title: string;
  note: string;
  href: string;
  keywords: string;
}

/** A line among the results of a search. Every second part of its excerpt is a match. */
interface Found {
  title: string;
  note: string;
  href: string;
  parts?: string[] | undefined;
}

/** A title that answers a search. Its `rank` is 0 if it is exactly the words sought. */
interface Named extends Found {
  role: Title["role"];
  rank: number;
}

/** In base 64, from pagefind/on-disk.js. */
declare const PAGEFIND_FILES: Record<string, string>;

interface Pagefind {
  options(options: {
    baseUrl: string;
    basePath: string;
    excerptLength: number;
    noWorker: boolean;
  }): Promise<void>;
  search(words: string): Promise<{ results: { id: string; data(): Promise<PagefindPage> }[] }>;
}

interface PagefindPage {
  meta: { title: string; book: string };
  sub_results: {
    title: string;
    url: string;
    excerpt: string;
    locations: number[];
    anchor?: { element: string };
  }[];
}

/** In local storage. */
interface Remembered {
  scheme: "light" | "dark";
  log: string[];
  [form: `waiting ${string}`]: Play | null;
  [form: `form ${string}`]: [name: string, value: Saved][];
}

/** In the state of a history entry. */
interface Noted {
  landed: boolean;
  list: ListView;
  search: { words: string; showsAll: boolean; chosen: number | null };
  [table: `amount ${string}`]: string;
  [form: `open ${string}`]: boolean;
}

interface ListView {
  text: string;
  chosen: (string | undefined)[];
  column: number | null;
  sign: number;
  opened: number | null;
}

type Child = Node | string;
type Attributes = Record<string, string | number | URL | undefined | ((event: Event) => void)>;

/** A selector that is only a tag finds that sort of element. */
type Selected<Selector> = Selector extends keyof HTMLElementTagNameMap
  ? HTMLElementTagNameMap[Selector]
  : HTMLElement;
