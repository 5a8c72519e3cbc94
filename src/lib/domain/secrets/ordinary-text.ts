/** Tests that tell the random characters of a key apart from ordinary text and addresses. */

const WORD = /^([A-Z]?[a-z]{1,18}|[A-Z]{1,12})$/;
const UNPRONOUNCEABLE = /[^aeiouy]{5}/i;
/** "2024", "4o", "v1beta" */
const VERSION = /^(\d{1,8}|[a-z]{0,10}\d{1,3}[a-z]{0,5})$/;
const DATE = /^20\d\d-?[01]\d-?[0-3]\d$/;

/**
 * The words of placeholder keys, which people enter where a server wants a key but does not check it. Of two words that
 * start alike, the longer comes first.
 */
const PLACEHOLDER_WORDS =
  /localhost|local|ollama|llama|cpp|vllm|litellm|lm|studio|openai|minio|admin|server|placeholder|anything|whatever|something|password|key|api|dummy|default|empty|unused|used|ignored|needed|need|required|change|none|nothing|not|no|your|here|me|sk|ai|[-_. ]/gi;
const COUNTING = ['01234567890', 'abcdefghijklmnopqrstuvwxyz'];

/** Whether it reads as a name, such as `gpt-4o-mini` or `streamable-http`, or as a date. */
export function isMadeOfWords(text: string): boolean {
  const pieces = text.split(/[^a-z\d]+/i).filter(Boolean);
  const isWord = (piece: string): boolean => WORD.test(piece) && !UNPRONOUNCEABLE.test(piece);
  return (
    DATE.test(text) ||
    (pieces.some((piece) => piece.length > 2 && isWord(piece)) &&
      pieces.every((piece) => isWord(piece) || VERSION.test(piece)))
  );
}

/** Whether a key is one such as `lm-studio` or `not-needed`, which guards nothing and turns up in ordinary text. */
export function isPlaceholderKey(key: string): boolean {
  return key.replace(PLACEHOLDER_WORDS, '') === '';
}

/** How many characters are left without repeats such as `000` and runs such as `123` or `abc`. */
export function unguessableLength(text: string): number {
  const rest = text.toLowerCase();
  const startsRun = (at: number): boolean => {
    const three = at < 0 ? '' : rest.slice(at, at + 3);
    return three.length === 3 && (/^(.)\1\1$/.test(three) || COUNTING.some((run) => run.includes(three)));
  };
  return [...rest].filter((_, at) => ![at - 2, at - 1, at].some(startsRun)).length;
}
