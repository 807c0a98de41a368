// What the Editions dialog gets from editor/editions.py.

interface MarkedEdition {
  name: string;
  /** In seconds. */
  time: number;
}

interface Told {
  words: string;
  isSecret: boolean;
  place: (TextPlace & { file: string }) | null;
}

/** Its words are Markdown, with only `**`, `~~` and backslashes. */
interface Erratum extends Told {
  book: string;
  chapter: string;
  heading: string;
  page: number | null;
}

interface Errata {
  markdown: string;
  hasSecrets: boolean;
  changes: Erratum[];
  decks: { title: string; toPrint: Told[]; toRemove: Told[] }[];
}

/** There are no errata if errors stood in the way. */
interface Compared {
  errata: Errata | null;
  errors: Diagnostic[];
  oldErrors: Diagnostic[];
}

interface Requests {
  editions: [object, { marks: MarkedEdition[]; leftBehind: string[] }];
  mark_edition: [{ name: string }, unknown];
  delete_edition: [{ name: string }, unknown];
  take_over_editions: [{ home: string }, unknown];
  changes: [{ name: string; only: string; draft: boolean }, Compared];
}

interface Parts {
  "show-editions": HTMLElement;
}
