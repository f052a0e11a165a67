// Takes out of ids, texts and addresses whatever changes from one load or build to the next.
// A change here that renames an element needs a new LOCATOR_SCHEME.

// For each letter, those that follow it in words and in the usual abbreviations.
/** @type {Record<string, string>} */
const USUAL_NEXT = {
  a: "bcdfgiklmnprstuvwxyz", b: "abeilorstuy", c: "acehiklorstuy", d: "abdegilmorstuy",
  e: "abcdefgilmnopqrstvwxy", f: "aefilortuy", g: "aeghilnorsu", h: "aeiortuy",
  i: "abcdefgklmnoprstvxz", j: "aeosu", k: "aeiosu", l: "abdefilopstuy", m: "abeglmiopsuy",
  n: "abcdefgiklnopstuvy", o: "abcdfgiklmnoprstuvwxy", p: "adehiloprstuy", q: "u",
  r: "abcdefgiklmnoprstuvy", s: "acehiklmopstuwy", t: "abcefhilmnoprstuwy", u: "abcdegilmnprst",
  v: "abeio", w: "aehinors", x: "aeipt", y: "abelmopst", z: "aeio",
};

const FRAMEWORK_ID = /^(_+[rR]_|radix-|headlessui-|base-ui-|mantine-|react-aria|floating-ui-|reka-|v-)|[-_]_[rR]_/;

// Next to a number these are part of a date, a time or an age.
const CALENDAR_WORD = new RegExp(
  "\\b(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|january|february|march|april|june|july|august|" +
    "september|october|november|december|(mon|tues?|wed|wednes|thu|thurs|fri|sat|satur|sun)(day)?|" +
    "[ap]\\.?m|(second|minute|hour|day|week|month|year)s?)\\b\\.?",
  "gi",
);

/** Whether letters change case so often that they are likely a token. */
function hasRandomCase(/** @type {string} */ letters) {
  const humps = letters.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return humps.length >= 3 && letters.length <= 3 * humps.length;
}

/** Whether a run of letters has too many pairs that words do not have. */
function isUnpronounceable(/** @type {string} */ letters) {
  const lower = letters.toLowerCase();
  let unusual = 0;
  for (let i = 1; i < lower.length; i++) {
    const startsWord = /^[a-z][A-Z][a-z]{2}/.test(letters.slice(i - 1));
    if (!startsWord && !USUAL_NEXT[lower[i - 1]].includes(lower[i])) unusual++;
  }
  const vowels = (lower.match(/[aeiou]/g) ?? []).length;
  return unusual >= 2 ? unusual * 6 > lower.length : unusual === 1 && vowels * 5 < lower.length;
}

/**
 * Whether a run of ASCII letters is a token that happens to have no digit. Wrongly saying yes only costs
 * a name some detail; wrongly saying no makes an old finding new.
 * @param {string} letters
 */
function looksRandom(letters) {
  if (letters.length < 5) return false;
  return /^[a-f]{7,}$/i.test(letters) || hasRandomCase(letters) || isUnpronounceable(letters);
}

/** Whether an id or a class looks written by a person: it has no digits, no framework's prefix and no random letters. */
const isHandWritten = memoize((/** @type {string} */ id) => {
  if (!/^[\p{L}_][\p{L}\p{M}_.-]*$/u.test(id) || FRAMEWORK_ID.test(id)) return false;
  return !(id.match(/[A-Za-z]+/g) ?? []).some(looksRandom);
});

/**
 * Replaces UUIDs, numbers, and the words that `isToken` accepts with `*`.
 * @param {string} value
 * @param {(letters: string) => boolean} isToken
 */
function replaceVaryingWords(value, isToken) {
  return value
    .replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi, "*")
    .replace(/[A-Za-z0-9]+/g, (word) => {
      if (!/\d/.test(word)) return isToken(word) ? "*" : word;
      const numbered = /^([A-Za-z]{3,})\d+$/.exec(word)?.[1];
      return numbered && !/^[a-f]+$/i.test(numbered) && !looksRandom(numbered) ? `${numbered}*` : "*";
    })
    .replace(/\p{Nd}+/gu, "*")
    .replace(/\*([-_.,:/ ]*\*)+/g, "*");
}

/** Replaces what varies with `*` in a value that programs read: a field's name, a test id, part of an address. */
const stableCode = memoize((/** @type {string} */ value) => replaceVaryingWords(value.replace(/[:«]r[0-9a-z]+[:»]|_r_[0-9a-z]+_/gi, "*"), looksRandom));

/** Replaces numbers, dates and tokens with `*` in text that people read, in any language. */
const stableWords = memoize((/** @type {string} */ text) => {
  const line = collapseSpaces(text);
  const undated = /\d/.test(line) ? line.replace(CALENDAR_WORD, "*") : line;
  return replaceVaryingWords(undated, (letters) => letters.length >= 8 && hasRandomCase(letters));
});

/**
 * An address without its origin, or "" when it says nothing about where it leads.
 * @param {string} address
 */
function stableAddress(address) {
  const written = address.trim();
  if (/^(#!?|javascript:.*|data:.*|blob:.*)?$/is.test(written)) return "";
  if (written.startsWith("#")) return stableCode(percentDecoded(written));
  let url;
  try {
    url = new URL(written, document.baseURI);
  } catch {
    return stableCode(written);
  }
  if (!/^https?:$/.test(url.protocol)) return stableCode(percentDecoded(url.href));
  // Bundlers put eight base64 characters before the extension, and these may hold - and _.
  const path = percentDecoded(url.pathname).replace(/([-.])([\w-]{8})(\.\w{2,5})$/, (whole, dash, hash, extension) =>
    /\d|.[A-Z]/.test(hash) ? `${dash}*${extension}` : whole,
  );
  const rest = path + percentDecoded(url.search + url.hash).replace(/https?:\/\/[^/&#]*/g, "");
  return rest === "/" && url.origin !== location.origin ? "" : stableCode(rest);
}
