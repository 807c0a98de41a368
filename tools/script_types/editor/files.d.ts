// What the tree of files, the search and the earlier versions get from editor/files/.

interface KeptVersion {
  id: number;
  /** In seconds. */
  time: number;
  reason: "saved" | "found" | "replaced" | "cut" | "converted" | "set-aside";
  /** Words, since the version before. */
  added: number;
  removed: number;
}

interface DeletedFile {
  id: string;
  name: string;
  time: number;
  isFolder: boolean;
}

/** `exposed` names the files that players would have got, for which reason nothing was done. */
interface Requests {
  read_all: [object, { texts: [name: string, text: string][]; unread: string[] }];
  notices: [object, string[]];
  versions: [{ name: string }, KeptVersion[]];
  version: [{ name: string; id: number }, { text: string; data: string }];
  add_file: [
    { name: string; data: string; parent: string; replaces: boolean },
    { name: string; isTaken: boolean },
  ];
  new_page: [{ parent: string; title: string }, { name: string }];
  new_folder: [{ name: string }, unknown];
  plan_move: [{ old: string; new: string }, { guarded: string[] }];
  move: [{ old: string; new: string; guarded: string[] }, { exposed: string[] }];
  delete: [{ name: string; may_expose: boolean }, { id: string; exposed: string[] }];
  deleted: [object, { files: DeletedFile[]; days: number }];
  restore: [{ id: string }, { name: string }];
}

interface SearchQuery {
  words: string;
  replacement: string;
  matchesCase: boolean;
  isWholeWord: boolean;
  isPattern: boolean;
}

/** It can be applied as a language server's edit. */
interface SearchHit {
  range: Record<"start" | "end", { line: number; character: number }>;
  length: number;
  newText: string;
}

type SearchAnswer = { hits: SearchHit[][] } | { problem: string };

interface Remembered {
  openFolders?: string[];
}

interface WindowEventMap {
  /** The list of files has been fetched again. The tree goes to this name, if there is one. */
  "files-listed": CustomEvent<string>;
}
