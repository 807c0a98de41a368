// A worker that finds the hits of a search. A pattern can take for ever, and a worker can be stopped.

const LETTER = String.raw`[\p{L}\p{M}\p{N}_]`;

// An accent may be written as part of its letter, or after it.
/** @param {string} words */
const literally = (words) =>
  words
    .normalize()
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/\P{ASCII}/gu, (letter) => `(?:${letter}|${letter.normalize("NFD")})`);

/** @param {SearchQuery} query */
function patternOf({ words, matchesCase, isWholeWord, isPattern }) {
  const flags = matchesCase ? "gmu" : "gimu";
  const { source } = new RegExp(isPattern ? words : `${literally(words)}(?![\\u0300-\\u036f])`, flags);
  return new RegExp(isWholeWord ? `(?<!${LETTER})(?:${source})(?!${LETTER})` : source, flags);
}

/** @type {(replacement: string, match: RegExpExecArray) => string} */
const filledIn = (replacement, match) =>
  replacement.replace(/\$([$&\d])|\$<(\w+)>|\\([nt\\])/g, (written, sign, group, escaped) => {
    if (escaped) return { n: "\n", t: "\t" }[/** @type {"n"} */ (escaped)] ?? escaped;
    if (group) return match.groups && group in match.groups ? (match.groups[group] ?? "") : written;
    if (sign === "$") return sign;
    const index = sign === "&" ? 0 : Number(sign);
    return index < match.length ? (match[index] ?? "") : written;
  });

/** @type {(text: string, pattern: RegExp, query: SearchQuery) => SearchHit[]} */
function hitsIn(text, pattern, { replacement, isPattern }) {
  let [line, lineStart, lineEnd] = [0, 0, text.indexOf("\n")];
  /** @param {number} offset */
  function positionOf(offset) {
    while (lineEnd >= 0 && lineEnd < offset)
      [line, lineStart, lineEnd] = [line + 1, lineEnd + 1, text.indexOf("\n", lineEnd + 1)];
    return { line, character: offset - lineStart };
  }
  return [...text.matchAll(pattern)].map((match) => ({
    range: { start: positionOf(match.index), end: positionOf(match.index + match[0].length) },
    length: match[0].length,
    newText: isPattern ? filledIn(replacement, match) : replacement,
  }));
}

/** @type {(query: SearchQuery, texts: string[]) => SearchAnswer} */
function answerTo(query, texts) {
  try {
    const pattern = patternOf(query);
    return { hits: texts.map((text) => hitsIn(text, pattern, query)) };
  } catch (error) {
    // Firefox gives up by itself.
    if (!(error instanceof SyntaxError))
      return { problem: "This search is too complicated. Try a simpler one." };
    const cause = error.message.split(": ").at(-1)?.toLowerCase();
    return { problem: `This regular expression has a mistake: ${cause}.` };
  }
}

addEventListener("message", ({ data }) => postMessage(answerTo(data.query, data.texts)));
