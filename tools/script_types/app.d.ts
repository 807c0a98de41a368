// What src/dicepress/app/server.py answers, and the parts of templates/app/index.html.

/** `title` is the one to suggest. */
type Starter = { id: string; name: string; line: string; title: string };
type RecentProject = { path: string; title: string; isMissing: boolean; isOpen: boolean };
type Place = { name: string; path: string };
/** `content` is in base 64. */
type SentFile = { name: string; content: string };
/** `path` is the folder in which to make the project's own. */
type Named = { title: string; path: string };

interface Offers {
  starters: Starter[];
  books: Starter[];
  recent: RecentProject[];
  projectsFolder: string;
  firstFolder: string;
  imported: string[];
}

interface Listing {
  path: string;
  isProject: boolean;
  parent: string | null;
  folders: (Place & { isProject: boolean })[];
  places: Place[];
}

interface Opened {
  address: string | null;
  messages: { severity: string; message: string; file: string; line: number; hint: string }[];
}

/** Each request, and its answer. */
interface Requests {
  offers: [object, Offers];
  folders: [{ path: string }, Listing];
  open: [{ path: string }, Opened];
  new: [Named & { starter: string }, Opened];
  import: [Named & { files: SentFile[]; keepBreaks: boolean }, Opened];
  forget: [{ path: string }, object];
  quit: [object, object];
}

type Parts = Record<"files" | "keep-breaks" | "title" | "parent" | "path", HTMLInputElement> &
  Record<"naming" | "chooser" | "outcome", HTMLDialogElement> &
  Record<
    "open-folder" | "import-files" | "quit" | "change-parent" | "make" | "up" | "choose",
    HTMLButtonElement
  > &
  Record<
    "commands" | "choices" | "problem" | "stopped" | "starters" | "books" | "recent" | "recent-section",
    HTMLElement
  > &
  Record<
    `${"naming" | "chooser"}-${"heading" | "form" | "problem"}` | "naming-about" | "places" | "folders",
    HTMLElement
  > &
  Record<"breaks" | "outcome-heading" | "outcome-about" | "messages" | "open-imported", HTMLElement>;
