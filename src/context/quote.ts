/** Control characters, line separators, and the marks that reverse the direction of text. */
const UNSAFE = /[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
/** The start of a closing tag, or of one of the block's own tags. */
const TAG = /<(?= {0,20}(?:\/|system-reminder|env\b))/gi;

/** Outside text as one line that cannot open or close a tag of the block. */
export function asText(text: string): string {
  return text.replace(UNSAFE, escaped).replace(TAG, escaped);
}

/** A path as it is, or as a JSON string where it could be misread. */
export function asPath(path: string): string {
  return /["\\]|^ | $| -> |, /.test(path) || asText(path) !== path ? asText(JSON.stringify(path)) : path;
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
