/** Writes values as a browser's console shows them. The work is bounded, and no getter of the page's is called. */

const MAX_DEPTH = 4;
const MAX_ITEMS = 50;
/** The most values in one call, however they are nested. */
const MAX_VALUES = 400;
const MAX_STRING = 2000;
const LINE_WIDTH = 72;

/** Formats the arguments of `console.log`. The first may have placeholders such as `%s`. */
export function formatArguments([...values]: unknown[]): string {
  const plain = (value: unknown): string => (typeof value === 'string' ? value : inspect(value));
  const [first] = values;
  if (typeof first !== 'string' || values.length === 1) return values.map(plain).join(' ');
  values.shift();
  const start = first.replace(/%([sdifoOc%])/g, (placeholder, type: string) => {
    if (type === '%') return '%';
    if (values.length === 0) return placeholder;
    const value = values.shift();
    if (type === 'c') return '';
    if (type === 's') return plain(value);
    if (type === 'o' || type === 'O') return inspect(value);
    return String(type === 'f' ? parseFloat(plain(value)) : parseInt(plain(value)));
  });
  return [start, ...values.map(plain)].join(' ');
}

export function inspect(root: unknown): string {
  let valuesLeft = MAX_VALUES;

  function show(value: unknown, parents: object[]): string {
    valuesLeft--;
    if (typeof value === 'string') return JSON.stringify(value.slice(0, MAX_STRING));
    if (typeof value === 'bigint') return `${value}n`;
    if (typeof value === 'function') return `ƒ ${value.name}()`;
    if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
    if (parents.includes(value)) return '[Circular]';
    try {
      return showObject(value, [...parents, value]);
    } catch {
      // A proxy, or a window of another origin, may refuse to be read.
      return '[Object]';
    }
  }

  function showObject(value: object, parents: object[]): string {
    const inner = (item: unknown): string => show(item, parents);
    const name = (Object.getPrototypeOf(value) as object | null)?.constructor.name ?? 'Object';
    if (value instanceof Date) return Number.isNaN(value.getTime()) ? 'Invalid Date' : value.toISOString();
    if (value instanceof RegExp || value instanceof URL) return String(value);
    if ('Node' in globalThis && value instanceof Node) return describeNode(value);
    if (value instanceof Error || parents.length > MAX_DEPTH) {
      if (!(value instanceof Error)) return `[${name}]`;
      const hasCause = 'cause' in value && parents.length <= MAX_DEPTH;
      return `${value.name}: ${value.message}${hasCause ? `\nCaused by ${inner(value.cause)}` : ''}`;
    }
    if (value instanceof Map) {
      const entries = list(value, value.size, ([key, item]) => `${inner(key)} => ${inner(item)}`);
      return enclose(`Map(${value.size}) {`, entries, '}');
    }
    if (value instanceof Set) return enclose(`Set(${value.size}) {`, list(value, value.size, inner), '}');
    if (isList(value)) {
      const opening = Array.isArray(value) ? '[' : `${name}(${value.length}) [`;
      return enclose(opening, list(value, value.length, inner), ']');
    }
    const keys = Object.keys(value);
    const fields = list(keys, keys.length, (key) => {
      const field = Object.getOwnPropertyDescriptor(value, key);
      const label = /^[\w$]+$/.test(key) ? key : JSON.stringify(key);
      return `${label}: ${field?.get ? '[Getter]' : inner(field?.value)}`;
    });
    return enclose(name === 'Object' ? '{' : `${name} {`, fields, '}');
  }

  function list<Item>(items: Iterable<Item>, size: number, showItem: (item: Item) => string): string[] {
    const shown: string[] = [];
    for (const item of items) {
      if (shown.length === MAX_ITEMS || valuesLeft <= 0) return [...shown, `… ${size - shown.length} more`];
      shown.push(showItem(item));
    }
    return shown;
  }

  return show(root, []);
}

function isList(value: object): value is Iterable<unknown> & { length: number } {
  return Symbol.iterator in value && 'length' in value;
}

/** Items go on one line if they fit or are all short, and otherwise on a line each. */
function enclose(opening: string, items: string[], closing: string): string {
  const line = items.join(', ');
  const fits =
    !line.includes('\n') && (line.length <= LINE_WIDTH || items.every(({ length }) => length < 16));
  if (fits) return opening + line + closing;
  return `${opening}\n  ${items.join(',\n').replaceAll('\n', '\n  ')}\n${closing}`;
}

function describeNode(node: Node): string {
  if (node instanceof Element) return describeElement(node);
  return node.nodeValue === null ? node.nodeName : `${node.nodeName} ${JSON.stringify(node.nodeValue)}`;
}

/** An element's tag and attributes, and the start of its text. Easel's own attributes are left out. */
export function describeElement(element: Element): string {
  const cut = (text: string): string => (text.length > 120 ? `${text.slice(0, 120)}…` : text);
  const attributes = [...element.attributes]
    .filter(({ name }) => !name.startsWith('data-easel'))
    .slice(0, 8)
    .map(({ name, value }) => (value ? ` ${name}=${JSON.stringify(cut(value))}` : ` ${name}`));
  const text = element instanceof HTMLElement ? element.innerText : element.textContent;
  const start = `<${element.localName}${attributes.join('')}>`;
  return element.hasChildNodes()
    ? `${start}${cut(text.replace(/\s+/g, ' ').trim())}</${element.localName}>`
    : start;
}

/** Formats the data of `console.table` in columns. */
export function formatTable(data: unknown, wanted?: unknown): string {
  if (typeof data !== 'object' || data === null) return formatArguments([data]);
  const all: [unknown, unknown][] = data instanceof Map ? [...data] : Object.entries(data);
  const rows = all.slice(0, MAX_ITEMS).map(([key, row]) => {
    const cells = (typeof row === 'object' && row ? row : { Value: row }) as Record<string, unknown>;
    return { key: String(key), cells };
  });
  const keys = Array.isArray(wanted) ? wanted.map(String) : rows.flatMap(({ cells }) => Object.keys(cells));
  const columns = [...new Set(keys)].slice(0, 12);
  const cell = (value: unknown): string => inspect(value).replace(/\s+/g, ' ').slice(0, 40);
  const table = [
    ['(index)', ...columns],
    ...rows.map(({ key, cells }) => [
      key,
      ...columns.map((name) => (name in cells ? cell(cells[name]) : '')),
    ]),
  ];
  const widthOf = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  const lines = table.map((row) => row.map((text, column) => text.padEnd(widthOf(column))).join('  '));
  if (all.length > rows.length) lines.push(`… ${all.length - rows.length} more`);
  return lines.map((line) => line.trimEnd()).join('\n');
}
