/** Byte escapes above 127. The library takes each byte for a character, and drops a byte-order mark. */

const IN_FORMAT = /\\\\|(?:\\x[89a-fA-F][\da-fA-F]|\\[23][0-7]{2})+/g;
const IN_ECHO = /\\\\|(?:\\x[89a-fA-F][\da-fA-F]|\\0[23][0-7]{2})+/g;
const IN_ARGUMENT = /\\\\|(?:\\x[89a-fA-F][\da-fA-F]|\\0?[23][0-7]{2})+/g;

function spell(text: string, escapes: RegExp): string {
  return text.replace(escapes, (run) => {
    if (run === '\\\\') return run;
    const codes = run.split('\\').slice(1);
    const bytes = codes.map((code) => (code[0] === 'x' ? parseInt(code.slice(1), 16) : parseInt(code, 8)));
    try {
      return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(Uint8Array.from(bytes));
    } catch (cause) {
      throw new Error(`${run} is not UTF-8, and raw bytes are not supported; use base64 -d or Python`, {
        cause,
      });
    }
  });
}

/** The arguments of `printf`, with characters for the bytes in its format and in what `%b` takes. */
export function spellPrintf(args: string[]): string[] {
  const options = args[0] === '-v' ? 2 : 0;
  const at = options + Number(args[options] === '--');
  const takers = (args[at]?.match(/%%|%[^a-zA-Z%]*[a-zA-Z]/g) ?? []).flatMap(
    (spec) => spec.match(/[*a-zA-Z]/g) ?? [],
  );
  return args.map((arg, index) => {
    if (index === at) return spell(arg, IN_FORMAT);
    return index > at && takers[(index - at - 1) % takers.length] === 'b' ? spell(arg, IN_ARGUMENT) : arg;
  });
}

export function spellEcho(args: string[]): string[] {
  const end = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  return /e[^E]*$/.test(args.slice(0, end).join('')) ? args.map((arg) => spell(arg, IN_ECHO)) : args;
}

/** For `$'…'`, where a byte that is not UTF-8 stays a character: scripts use such a one as a separator. */
export function spellQuoted(text: string): string {
  return text.replace(IN_FORMAT, (run) => {
    try {
      return spell(run, IN_FORMAT);
    } catch {
      return run;
    }
  });
}
