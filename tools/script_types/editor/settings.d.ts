// What editor/settings/ gives the form for the settings and the list of chapters.

type SettingValue = string | number | boolean | (string | number)[] | Record<string, never> | null;
type LineAndColumn = [line: number, column: number];

interface SettingPlace {
  from: LineAndColumn;
  to: LineAndColumn;
}

interface SettingChoice {
  value: string | number | boolean;
  label: string;
  help?: string;
  /** A theme's colours, and a font in base 64 that can write its name. */
  sample?: { colours: Record<string, string>; font: string };
}

interface SettingField {
  /** A setting's name, and perhaps that of a part of it. */
  path: string[];
  publication: string;
  title: string;
  help: string;
  /** "source" is for a value that can be changed only in the text. */
  control:
    | ("text" | "prose" | "lines" | "choice" | "several")
    | ("colour" | "picture" | "theme" | "group" | "source");
  isEveryday?: boolean;
  isNumber: boolean;
  choices: SettingChoice[];
  takesOthers: boolean;
  value: SettingValue;
  isSet: boolean;
  /** What holds while it is not set, and where that comes from. */
  usual: SettingValue;
  usualWords: string;
  origin: string;
  swatch: string;
  place: SettingPlace | null;
  parts?: SettingField[];
  /** What a part starts as, if the writer may add parts. */
  newPart?: SettingValue;
  /** The parts that may be added, if they cannot have any name. */
  offeredParts?: SettingChoice[];
}

interface SettingsForm {
  file: string;
  /** Empty for the project's own settings. */
  publication: string;
  about: string;
  place: SettingPlace | null;
  /** Their names, by settings file. */
  publications: Record<string, string[]>;
  formats: SettingChoice[];
  fault: Diagnostic | null;
  fields: SettingField[];
}

/** It is made once, and then shown each new state of its field. */
interface SettingControl {
  element: HTMLElement;
  show: (field: SettingField) => void;
}

type MakeControl = (
  field: SettingField,
  /** `set` never throws, and tells whether the change was made once the form shows the outcome. */
  context: { id: string; file: string; set: (value: SettingValue) => Promise<boolean> },
) => SettingControl;

interface ChapterRow extends SourceLine {
  title: string;
  detail?: string;
  isPart?: boolean;
  isSecret?: boolean;
  isMissing?: boolean;
}

interface ChapterList {
  publication: string;
  /** The publication in whose settings the list is written. */
  owner: string;
  isListed: boolean;
  /** As they are written, for the server to see that they have not changed. */
  items: unknown[];
  rows: ChapterRow[];
  others: { file: string; title: string }[];
}

interface SettingsEdits {
  edits: { name: string; before: string; after: string; undone: string }[];
  notes: string[];
}

interface SettingsRequests {
  settings_form: [{ file: string; publication: string; in_view: string }, SettingsForm];
  change_setting: [{ file: string; publication: string; path: string[]; value: SettingValue }, object];
  add_publication: [{ file: string; name: string; format: string; audience: string }, object];
  rename_publication: [{ name: string; to: string }, object];
  remove_publication: [{ name: string }, object];
  chapters: [{ publication: string }, ChapterList];
  move_chapter: [{ publication: string; items: unknown[]; index: number; to: number }, object];
  take_out_chapter: [{ publication: string; items: unknown[]; index: number }, object];
  add_chapter: [{ publication: string; file: string }, { readers: string; reachesPlayers: boolean }];
  home_for_page: [{ in_view: string; file: string }, { publication: string; isBooklet?: boolean }];
}

type SettingsAnswer<Name extends keyof SettingsRequests> = SettingsRequests[Name][1] & SettingsEdits;

interface Requests extends Record<keyof SettingsRequests, [{ texts: Record<string, string> }, unknown]> {}

interface Diagnostic {
  column: number;
}
