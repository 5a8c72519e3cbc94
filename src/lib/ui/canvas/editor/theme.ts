import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const tint = (colour: string, percent: number): string =>
  `color-mix(in srgb, var(--color-${colour}) ${percent}%, transparent)`;

const syntax = HighlightStyle.define([
  { tag: [tags.keyword, tags.deleted], color: 'var(--syntax-keyword)' },
  { tag: [tags.string, tags.regexp, tags.inserted, tags.link, tags.url], color: 'var(--syntax-string)' },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.escape], color: 'var(--syntax-number)' },
  { tag: [tags.comment, tags.meta], color: 'var(--syntax-comment)' },
  {
    tag: [
      tags.function(tags.variableName),
      tags.function(tags.propertyName),
      tags.standard(tags.variableName),
    ],
    color: 'var(--syntax-function)',
  },
  { tag: [tags.typeName, tags.className, tags.namespace], color: 'var(--syntax-type)' },
  { tag: tags.propertyName, color: 'var(--syntax-property)' },
  { tag: [tags.heading, tags.strong], fontWeight: '650' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: tags.strikethrough, textDecoration: 'line-through' },
]);

const control = {
  height: '1.75rem',
  margin: '0',
  padding: '0 0.5rem',
  border: '1px solid var(--color-line)',
  borderRadius: '0.5rem',
  background: 'var(--color-raised)',
  color: 'var(--color-ink)',
  fontSize: 'var(--text-xs)',
};

const text = EditorView.theme({
  '&': { height: '100%', fontSize: '13px', color: 'var(--color-ink)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', fontVariantLigatures: 'none', lineHeight: '21px' },
  '.cm-content': { padding: '10px 0' },
  '.cm-line': { padding: '0 16px 0 4px' },
  '.cm-gutters': { border: 'none', background: 'var(--color-page)', color: 'var(--color-muted)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '32px', padding: '0 2px 0 12px' },
  '.cm-foldGutter .cm-gutterElement': { width: '12px', color: 'transparent' },
  '.cm-gutters:hover .cm-foldGutter .cm-gutterElement': { color: 'inherit' },
  '.cm-foldPlaceholder': { border: 'none', background: 'var(--color-hover)', color: 'var(--color-muted)' },
  '.cm-activeLine, .cm-activeLineGutter': { background: 'none' },
  '&.cm-focused .cm-activeLine': { background: tint('ink', 4) },
  '&.cm-focused .cm-activeLineGutter': { color: 'var(--color-ink)' },
  '.cm-cursor, .cm-dropCursor': { borderLeft: '2px solid var(--color-accent)' },
  '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
    background: tint('accent', 22),
  },
  '.cm-selectionMatch, &.cm-focused .cm-matchingBracket': { background: tint('accent', 14) },
  '.cm-searchMatch': { background: tint('warning', 20) },
  '.cm-searchMatch-selected': { outline: '1px solid var(--color-warning)' },
  '.cm-placeholder': { color: 'var(--color-muted)' },
  '.cm-tooltip': { ...control, height: 'auto', padding: '0', overflow: 'hidden' },
});

const marks = EditorView.theme({
  '&.cm-merge-b .cm-changedLine, &.cm-merge-b .cm-changedLineGutter': { background: tint('accent', 11) },
  '&.cm-merge-b .cm-changedText': { background: tint('accent', 14) },
  '&.cm-merge-b .cm-lineNumbers .cm-gutterElement': { paddingRight: '14px' },
  '.cm-deletedChunk': { paddingLeft: '4px', background: tint('danger', 9) },
  '.cm-deletedChunk .cm-deletedText, &.cm-merge-b .cm-deletedText': { background: tint('danger', 14) },
  '.cm-collapsedLines': {
    padding: '4px 8px',
    borderRadius: '6px 0 0 6px',
    background: 'var(--color-bubble)',
    color: 'var(--color-muted)',
    font: 'var(--text-xs) var(--font-sans)',
  },
  '.cm-collapsedLines:before, .cm-collapsedLines:after': { content: 'none' },
});

const panels = EditorView.theme({
  '.cm-panels': { zIndex: '1', background: 'var(--color-side)', color: 'var(--color-ink)' },
  '.cm-panels-top, .cm-panels-bottom': { borderColor: 'var(--color-line)' },
  '.cm-button, .cm-textfield': control,
  '.cm-button:hover, .cm-button:active': { background: 'var(--color-hover)' },
  '.cm-panel.cm-search': {
    display: 'flex',
    flexWrap: 'wrap',
    padding: '4px 36px 4px 12px',
    // Three rows: find, replace and options.
    '&::before, &::after': { content: '""', width: '100%', order: '1' },
    '&::after': { order: '3' },
    '& br': { display: 'none' },
    '& [name^=replace]': { order: '2' },
    '& :is(.cm-button, .cm-textfield, label)': { margin: '3px 6px 3px 0' },
    '& .cm-textfield': { flex: '1 1 6rem', minWidth: '0', outlineOffset: '-1px' },
    '& label': {
      order: '4',
      display: 'flex',
      alignItems: 'center',
      gap: '2px',
      paddingRight: '8px',
      fontSize: '12px',
    },
  },
  '.cm-panel.cm-search [name=close]': {
    top: '7px',
    right: '8px',
    width: '28px',
    height: '28px',
    fontSize: '18px',
  },
});

/** Safari on a phone zooms in on a field whose text is under 16 px. */
const touch = EditorView.theme({
  '@media (pointer: coarse)': {
    '&.cm-editor, .cm-panel .cm-textfield': { fontSize: '16px' },
    '.cm-scroller': { lineHeight: '24px' },
    '.cm-panel :is(button, label, .cm-textfield)': { minHeight: '44px' },
  },
});

/** Its colours are the app's own variables, so one theme serves light and dark. */
export const theme: Extension = [touch, text, marks, panels];

export const highlighting: Extension = syntaxHighlighting(syntax);
