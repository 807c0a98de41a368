// What the editor's scripts get from preview/server.py and editor/, and pass to each other.

interface Session {
  project: string;
  token: string;
  /** The name of the project's folder, and its file: address with a slash at the end. */
  folder: string;
  root: string;
  languageServer: string;
  home: string;
  hasOwnEditor: boolean;
}

/** A file's text, and a word that changes with its bytes. The stamp of a missing file is empty. */
interface Version {
  text: string;
  stamp: string;
}

interface ListedFile {
  name: string;
  kind: "folder" | "text" | "picture" | "other";
}

interface BuildResult {
  folder: string;
  publications: { name: string; files: { path: string; note: string; bytes: number }[] }[];
  diagnostics: Diagnostic[];
}

/** Each request by name, with what it is given and what it answers. Other files add to it. */
interface Requests {
  list: [object, { files: ListedFile[]; first: string; isLone: boolean }];
  read: [{ name: string }, Version];
  stamps: [{ names: string[] }, Record<string, string>];
  save: [{ name: string } & Version, { stamp: string } | { conflict: Version }];
  keep: [{ name: string; text: string }, unknown];
  add_picture: [{ name: string; data: string }, { name: string }];
  picture: [{ name: string }, { address: string }];
  build: [{ draft: boolean }, BuildResult];
  build_progress: [object, Record<string, string>];
  show_output: [object, unknown];
}

interface EditorLook {
  isFolded: boolean;
  hasSidebar: boolean;
  /** The editor's share of the window, in per cent. */
  width: number;
  scheme: "light" | "dark";
  tab: string;
}

/** `offset` is in UTF-16 units from the start of the line, and `length` of them are selected. */
interface TextPlace {
  line: number;
  offset?: number;
  length?: number;
}

type IconName = keyof typeof import("../../bundle/icons.js");

interface Action {
  label: string;
  run: () => unknown;
  icon?: IconName;
  keys?: string;
}

interface WindowEventMap {
  /** Something in the project's folder has changed, by any hand. */
  "files-changed": Event;
  /** Another file, or something that is not a text, is in the writing pane. */
  "text-shown": Event;
  /** The text of the file with this name has changed, though it may not be saved. */
  "text-changed": CustomEvent<string>;
  /** The sidebar's tab with this id has been chosen. */
  "tab-shown": CustomEvent<string>;
  "saving-changed": Event;
}

interface Parts extends Record<EditorPart, HTMLElement> {
  home: HTMLAnchorElement;
}

type EditorPart =
  | ("project-name" | "show-editor" | "show-settings" | "switch-scheme" | "show-keys" | "build" | "troubles")
  | ("editor" | "tabs" | "files" | "chapters" | "outline" | "search" | "show-sidebar" | "divider")
  | ("file-name" | "text-tools" | "insert-tools" | "find" | "show-history" | "more" | "sheet")
  | ("saving" | "words");
