/** Tools that lay text out in columns. All but `column` count bytes, as GNU's do. */
import { toText } from '../text/bytes';
import { parseOptions, type Tool } from './common/options';
import { count, displayWidth, splitLines, textTool, wholeLines } from './common/text-tool';

const nextStop = (column: number, tab = 8): number => column + tab - (column % tab);

export const fold = textTool('fold', async (args, run) => {
  const given = args.map((arg) => arg.replace(/^-(?=\d+$)/, '-w'));
  const { operands, has, get } = parseOptions(given, 'bsw:', { bytes: 'b', spaces: 's', width: 'w' });
  const width = count(get('w'), 80);
  if (width < 1) throw new Error('the width must be at least 1');
  const advance = (column: number, byte: string): number => {
    if (byte >= ' ' || has('b')) return column + 1;
    return byte === '\t'
      ? nextStop(column)
      : byte === '\r'
        ? 0
        : byte === '\b'
          ? Math.max(column - 1, 0)
          : column + 1;
  };
  for (const { bytes } of await run.inputs(operands)) {
    let [line, column] = ['', 0];
    for (const byte of bytes) {
      while (byte !== '\n' && line && advance(column, byte) > width) {
        const end = (has('s') && Math.max(line.lastIndexOf(' '), line.lastIndexOf('\t')) + 1) || line.length;
        run.write(`${line.slice(0, end)}\n`);
        line = line.slice(end);
        column = [...line].reduce(advance, 0);
      }
      [line, column] = [line + byte, advance(column, byte)];
      if (byte !== '\n') continue;
      run.write(line);
      [line, column] = ['', 0];
    }
    run.write(line);
  }
});

/** `expand` or `unexpand`. `convert` gives the blanks for a run of them that goes from one column to another. */
function tabTool(
  name: string,
  convert: (blanks: string, from: number, to: number, tab: number) => string,
): Tool {
  return textTool(name, async (args, run) => {
    const long = { tabs: 't', initial: 'i', 'first-only': 'i', all: 'a' };
    const { operands, has, get } = parseOptions(
      args.map((arg) => arg.replace(/^-(?=\d+$)/, '-t')),
      'ait:',
      long,
    );
    if (get('t')?.includes(',')) throw new Error('a list of tab stops is not supported');
    const tab = count(get('t'), 8);
    if (tab < 1) throw new Error('tab size cannot be 0');
    const isInitial = has('i') || (name === 'unexpand' && !has('a') && !has('t'));
    for (const line of wholeLines((await run.inputs(operands)).map(({ bytes }) => bytes).join(''))) {
      let shift = 0;
      const converted = line.replace(isInitial ? /^[ \t]+/ : /[ \t]+/g, (blanks, at: number) => {
        const from = at + shift;
        const to = [...blanks].reduce(
          (column, blank) => (blank === ' ' ? column + 1 : nextStop(column, tab)),
          from,
        );
        shift += to - from - blanks.length;
        return convert(blanks, from, to, tab);
      });
      run.write(converted);
    }
  });
}

export const expand = tabTool('expand', (_, from, to) => ' '.repeat(to - from));
export const unexpand = tabTool('unexpand', (blanks, from, to, tab) => {
  const tabs = Math.floor(to / tab) - Math.floor(from / tab);
  return tabs === 0 || blanks === ' ' ? blanks : '\t'.repeat(tabs) + ' '.repeat(to % tab);
});

const widest = (cells: string[]): number =>
  cells.reduce((most, cell) => Math.max(most, displayWidth(cell)), 0);

function table(lines: string[], separators: string | undefined, gap: string): string[] {
  const [first = ' '] = separators ?? '';
  const rows = lines.map((line) =>
    separators === undefined
      ? (line.match(/[^ \t]+/g) ?? [])
      : [...line]
          .map((one) => (separators.includes(one) ? first : one))
          .join('')
          .split(first),
  );
  const length = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const widths = Array.from({ length }, (_, at) =>
    at === length - 1 ? 0 : widest(rows.map((row) => row[at] ?? '')),
  );
  return rows.map((row) =>
    widths
      .map((width, at) => (row[at] ?? '') + ' '.repeat(Math.max(0, width - displayWidth(row[at] ?? ''))))
      .join(gap),
  );
}

/** Fills columns that tabs divide, downwards or across. */
function fill(lines: string[], room: number, goesAcross: boolean): string[] {
  const width = nextStop(widest(lines));
  const across = Math.max(1, Math.floor(room / width));
  const down = Math.ceil(lines.length / across);
  const tabs = (cell: string): string => '\t'.repeat(Math.ceil((width - displayWidth(cell)) / 8));
  return Array.from({ length: down }, (_, row) =>
    Array.from({ length: across }, (_, at) => lines[goesAcross ? row * across + at : at * down + row] ?? [])
      .flat()
      .map((cell, at, cells) => (at === cells.length - 1 ? cell : cell + tabs(cell)))
      .join(''),
  );
}

export const column = textTool('column', async (args, run) => {
  const long = { table: 't', separator: 's', 'output-separator': 'o', 'output-width': 'c', fillrows: 'x' };
  const { operands, has, get } = parseOptions(args, 'txs:o:c:', long);
  const escape = (raw: string): string => `\\x${(raw.charCodeAt(0) & 0xff).toString(16)}`;
  const lines = (await run.inputs(operands))
    .flatMap(({ bytes }) => splitLines(toText(bytes).replace(/[\udc80-\udcff]/gu, escape)))
    .filter((line) => /[^ \t-\r]/.test(line));
  const rows = has('t')
    ? table(lines, get('s'), get('o') ?? '  ')
    : fill(lines, count(get('c'), 80), has('x'));
  for (const row of rows) run.print(`${row}\n`);
});
