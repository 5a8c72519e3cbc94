import { markdownLanguage } from '@codemirror/lang-markdown';
import { Language, languageDataProp } from '@codemirror/language';
import { parser, TaskList } from '@lezer/markdown';
import { tableSyntax } from '../tables/syntax';
import { blocks } from './blocks';
import { inlines } from './inlines';
import { SectionParser } from './sections';

/** CodeMirror's commands for Markdown know the language by this. */
const { data } = markdownLanguage;

/**
 * Its nodes are those of `@lezer/markdown` with tables, tasks and strikethrough, and also `FrontMatter`, `BlockMath`,
 * `InlineMath`, `Footnote`, `FootnoteMark`, `FootnoteReference`, `BareLink` and `TooDeep`.
 */
export const markdownParser = parser.configure([
  tableSyntax,
  TaskList,
  blocks,
  inlines,
  { props: [languageDataProp.add({ Document: data })] },
]);

export const markdown = new Language(data, new SectionParser(markdownParser), [], 'markdown');
