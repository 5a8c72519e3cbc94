/** JavaScript's engine in the shape of RE2's, for the back-references and lookaround that RE2 refuses. */
export function backtrackingRegex(pattern: string, flags: string): object {
  const regex = new RegExp(pattern, `dg${flags.replace(/[^ims]/g, '')}`);
  const empty = new RegExp(`${pattern}|`).exec('') as RegExpExecArray;
  return {
    groupCount: () => empty.length - 1,
    // `group` takes a name as well as a number.
    namedGroups: () => Object.fromEntries(Object.keys(empty.groups ?? {}).map((name) => [name, name])),
    matcher(text: string) {
      const matcherInput = { charSequence: text };
      let match: RegExpExecArray | null = null;
      return {
        matcherInput,
        reset: () => (regex.lastIndex = 0),
        find(from = 0) {
          regex.lastIndex = from;
          match = regex.exec(matcherInput.charSequence);
          return match !== null;
        },
        group: (key: number | string) =>
          (typeof key === 'string' ? match?.groups?.[key] : match?.[key]) ?? null,
        start: (group: number) => match?.indices?.[group]?.[0] ?? -1,
        end: (group: number) => match?.indices?.[group]?.[1] ?? -1,
      };
    },
  };
}

/** `${text#pattern}` and its kin, by trying each length in turn. `whole` matches only a whole text. */
export function removeMatch(
  text: string,
  whole: Pick<RegExp, 'test'>,
  side: 'prefix' | 'suffix',
  longest: boolean,
): string {
  for (let step = 0; step <= text.length; step++) {
    const length = longest ? text.length - step : step;
    const at = side === 'prefix' ? length : text.length - length;
    const [before, after] = [text.slice(0, at), text.slice(at)];
    if (whole.test(side === 'prefix' ? before : after)) return side === 'prefix' ? after : before;
  }
  return text;
}
