import { EditorView } from '@codemirror/view';

const tint = (colour: string, percent: number): string =>
  `color-mix(in srgb, var(--color-${colour}) ${percent}%, transparent)`;

/** New words are underlined and old ones struck through, so that neither is told by its colour alone. */
export const theme = EditorView.theme({
  '.cm-inserted': {
    background: tint('accent', 14),
    textDecoration: `underline 1px ${tint('accent', 70)}`,
    textUnderlineOffset: '0.22em',
    textDecorationSkipInk: 'none',
  },
  '.cm-currentChange .cm-inserted': { background: tint('accent', 24) },
  '.cm-removed': {
    background: tint('danger', 9),
    color: 'var(--color-danger)',
    textDecoration: 'line-through',
  },
  '.cm-line .cm-removed': { marginInlineEnd: '2px' },
  '.cm-removed::before, .cm-inserted[data-text]::before': { content: 'attr(data-text)' },
  '.cm-removedLines': { padding: '0 16px 0 4px' },
  '&.cm-formatted .cm-removedLines': { padding: '0 0 0.3em' },
  // Inside a table, the cells fall into its columns.
  '&.cm-formatted .cm-removedRows': {
    display: 'table-row-group',
    '& > div': { display: 'table-row', borderBottom: '1px solid var(--color-line)' },
    '& > .cm-removedRuler:not(:last-child)': { display: 'none' },
    '& > div > span': { display: 'table-cell', padding: '0.45em 0.75em' },
    '& > div > span:first-child': { paddingInlineStart: '1px' },
    '& .cm-removed::before': { content: 'attr(data-cell)' },
  },
  // Buttons make a line higher, which must not move its words away from those of the other cells.
  '&.cm-formatted .cm-table-row:has(.cm-verdicts) > .cm-table-cell': { verticalAlign: 'baseline' },
  // A change cuts a prefix into pieces. The line hangs in the indent, since each piece would otherwise do so.
  '&.cm-formatted .cm-line.cm-changedPrefix.cm-indented': {
    textIndent: 'calc(-1 * min(var(--indent), 50cqw))',
    '& .cm-prefix': { display: 'inline', margin: '0' },
  },
  '.cm-verdictLine': { padding: '2px 0' },
  '&.cm-formatted .cm-verdictLine .cm-verdicts': { marginInlineStart: '0' },
  '.cm-verdicts': {
    display: 'inline-flex',
    margin: '-4px 2px -2px 4px',
    borderRadius: '6px',
    boxShadow: 'inset 0 0 0 1px var(--color-line)',
    background: 'var(--color-raised)',
    verticalAlign: 'middle',
    textIndent: '0',
    userSelect: 'none',
  },
  '.cm-verdicts button': {
    position: 'relative',
    display: 'grid',
    placeItems: 'center',
    width: '24px',
    height: '19px',
    borderRadius: '6px',
    color: 'var(--color-muted)',
    cursor: 'pointer',
  },
  '@media (hover: hover)': {
    '.cm-verdicts .cm-keep:hover': { background: 'var(--color-soft)', color: 'var(--color-accent)' },
    '.cm-verdicts .cm-revert:hover': { background: 'var(--color-danger-soft)', color: 'var(--color-danger)' },
  },
  '.cm-verdicts svg': {
    width: '13px',
    height: '13px',
    fill: 'none',
    stroke: 'currentColor',
    strokeWidth: '2.25',
    strokeLinecap: 'round',
    strokeLinejoin: 'round',
  },
  // A line with buttons grows to hold them, so that a finger never meets those of two lines at once.
  '@media (pointer: coarse)': {
    '.cm-verdicts': {
      margin: '0 2px 0 4px',
      borderBlock: '7px solid transparent',
      borderRadius: '8px / 15px',
      backgroundClip: 'padding-box',
    },
    '.cm-verdicts button': { width: '44px', height: '44px', marginBlock: '-7px' },
    '.cm-verdicts svg': { width: '16px', height: '16px' },
  },
});
