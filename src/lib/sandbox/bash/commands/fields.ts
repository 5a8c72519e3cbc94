/** Tools that take lines apart into fields, or put them side by side. */
import { toBytes } from '../text/bytes';
import { parseOptions } from './common/options';
import { count, isStdin, order, splitLines, textTool, upperAscii, type ToolRun } from './common/text-tool';

/** `-c` counts bytes, as in GNU's. */
export const cut = textTool('cut', async (args, run) => {
  const long = {
    complement: '!',
    'output-delimiter': '=',
    delimiter: 'd',
    fields: 'f',
    bytes: 'b',
    characters: 'c',
    'only-delimited': 's',
  };
  const { operands, has, get } = parseOptions(args, 'snb:c:d:f:=:', long);
  const ranges = (get('f') ?? get('c') ?? get('b') ?? '').split(/[, ]/).map((range) => {
    const [from = '', to = from] = range.split('-');
    const [first, last] = [Number(from || 1), Number(to || Infinity)];
    if (!/^(\d+-?\d*|-\d+)$/.test(range) || first < 1 || last < first)
      throw new Error('give a list of fields or bytes that counts from 1, such as -f 1,3-5');
    return { first, last };
  });
  const isWanted = (_: string, index: number): boolean =>
    ranges.some(({ first, last }) => index + 1 >= first && index < last) !== has('!');
  const delimiter = toBytes(get('d') ?? '\t') || '\0';
  if (delimiter.length > 1) throw new Error('the delimiter must be a single character');
  if (!has('f') && [...'ds='].some(has)) throw new Error('delimiters are not supported without -f');
  for (const { bytes } of await run.inputs(operands))
    for (const line of delimiter === '\n' && bytes ? [bytes.replace(/\n$/, '')] : splitLines(bytes)) {
      if (!has('f')) run.write(`${[...line].filter(isWanted).join('')}\n`);
      else if (line.includes(delimiter))
        run.write(
          `${line
            .split(delimiter)
            .filter(isWanted)
            .join(toBytes(get('=') ?? delimiter))}\n`,
        );
      else if (!has('s')) run.write(`${line}\n`);
    }
});

export const paste = textTool('paste', async (args, run) => {
  const { operands, has, get } = parseOptions(args, 'sd:', { serial: 's', delimiters: 'd' });
  const escapes: Record<string, string> = { '\\n': '\n', '\\t': '\t', '\\r': '\r', '\\0': '' };
  const delimiters = (toBytes(get('d') ?? '\t').match(/\\?[^]/g) ?? ['']).map(
    (one) => escapes[one] ?? one.slice(-1),
  );
  const write = (cells: string[]): void =>
    run.write(
      `${cells.map((cell, at) => (at ? delimiters[(at - 1) % delimiters.length] : '') + cell).join('')}\n`,
    );
  const inputs = await run.inputs(operands);
  const files = inputs.map(({ bytes }) => splitLines(bytes));
  if (has('s')) return files.forEach(write);
  if (run.exitCode) return;
  // Each `-` takes the next line of the same input.
  const shared = files[inputs.findIndex(({ name }) => isStdin(name))];
  for (const lines of files) lines.reverse();
  const columns = files.map((lines, at) => (isStdin(inputs[at]?.name ?? '') ? (shared ?? lines) : lines));
  while (columns.some((lines) => lines.length > 0)) write(columns.map((lines) => lines.pop() ?? ''));
});

async function readPair(run: ToolRun, names: string[]): Promise<[string[], string[]]> {
  const [first = '', second = ''] = names;
  if (names.length !== 2) throw new Error('give two files');
  return [splitLines(await run.read(first)), splitLines(await run.read(second))];
}

const isSorted = (keys: string[]): boolean =>
  keys.every((key, at) => at === 0 || (keys[at - 1] ?? '') <= key);

export const comm = textTool('comm', async (args, run) => {
  const { operands, has, get } = parseOptions(args, '123=:', {
    'output-delimiter': '=',
    'nocheck-order': '!',
  });
  const [left, right] = await readPair(run, operands);
  let hasUnpaired = false;
  for (let [a, b] = [0, 0]; a < left.length || b < right.length;) {
    const side = a === left.length ? 1 : b === right.length ? -1 : order(left[a], right[b]);
    const column = side < 0 ? '1' : side > 0 ? '2' : '3';
    const indent = [...'12'].filter((before) => before < column && !has(before)).length;
    if (!has(column))
      run.write(`${toBytes(get('=') ?? '\t').repeat(indent)}${side > 0 ? right[b] : left[a]}\n`);
    if (side <= 0) a++;
    if (side >= 0) b++;
    hasUnpaired ||= side !== 0;
  }
  if (hasUnpaired && !has('!') && !(isSorted(left) && isSorted(right)))
    run.fail('input is not in sorted order');
});

export const join = textTool('join', async (args, run) => {
  const { list, operands, has, get } = parseOptions(args, 'ia:v:e:o:t:j:1:2:', {
    header: 'H',
    'ignore-case': 'i',
    'nocheck-order': '!',
  });
  const delimiter = has('t') ? toBytes(get('t') || '\n') : undefined;
  if (delimiter && delimiter.length > 1) throw new Error(`multi-character tab '${get('t')}'`);
  const split = (line: string): string[] => {
    const text = delimiter ? line : line.replace(/^[ \t]+/, '');
    return text ? text.split(delimiter ?? /[ \t]+/) : [];
  };
  const [left = [], right = []] = (await readPair(run, operands)).map((lines) => lines.map(split));
  const keyAt = [...'12'].map((side) => count(get(side) ?? get('j'), 1) - 1);
  const keyOf = (row: string[] | undefined, side: number): string => row?.[keyAt[side] ?? 0] ?? '';
  const showsUnpaired = (side: string): boolean =>
    list.some(([letter, value]) => 'av'.includes(letter) && value === side);
  const widths = get('o') === 'auto' ? [left[0]?.length ?? 0, right[0]?.length ?? 0] : undefined;
  const format = list.flatMap(([letter, value]) => (letter === 'o' && !widths ? value.split(/[, ]/) : []));
  if (!format.every((field) => /^(0|[12]\.[1-9]\d*)$/.test(field)))
    throw new Error(`invalid field list '${get('o')}'`);

  function write(...rows: (string[] | undefined)[]): void {
    const key = rows[0] ? keyOf(rows[0], 0) : keyOf(rows[1], 1);
    const others = (side: number): string[] =>
      Array.from(
        { length: widths?.[side] ?? rows[side]?.length ?? 0 },
        (_, at) => rows[side]?.[at] ?? '',
      ).filter((_, at) => at !== keyAt[side]);
    const chosen = format.map((field) =>
      field === '0' ? key : rows[Number(field[0]) - 1]?.[Number(field.slice(2)) - 1],
    );
    const fields = format.length > 0 ? chosen : [key, ...others(0), ...others(1)];
    run.write(`${fields.map((field) => field || toBytes(get('e') ?? '')).join(delimiter ?? ' ')}\n`);
  }

  if (has('H') && left.length + right.length > 0) write(left.shift(), right.shift());
  const [leftKeys = [], rightKeys = []] = [left, right].map((rows, side) =>
    rows.map((row) => (has('i') ? upperAscii(keyOf(row, side)) : keyOf(row, side))),
  );
  let hasUnpaired = false;
  for (let [a, b] = [0, 0]; a < left.length || b < right.length;) {
    const side = a === left.length ? 1 : b === right.length ? -1 : order(leftKeys[a], rightKeys[b]);
    hasUnpaired ||= side !== 0 && a < left.length && b < right.length;
    if (side < 0 && showsUnpaired('1')) write(left[a], undefined);
    if (side > 0 && showsUnpaired('2')) write(undefined, right[b]);
    if (side < 0) a++;
    else if (side > 0) b++;
    else {
      const [key, start] = [leftKeys[a], b];
      while (rightKeys[b] === key) b++;
      for (; leftKeys[a] === key; a++)
        if (!has('v')) for (const row of right.slice(start, b)) write(left[a], row);
    }
  }
  if (hasUnpaired && !has('!') && !(isSorted(leftKeys) && isSorted(rightKeys)))
    run.fail('input is not in sorted order');
});
