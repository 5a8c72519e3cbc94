import katex from 'katex';
import styles from 'katex/dist/katex.min.css?raw';
import { katexOptions } from '$lib/markdown/katex-options';

const FONT_FOLDER = '/node_modules/katex/dist/fonts';
const FONTS = import.meta.glob<string>('/node_modules/katex/dist/fonts/*.woff2', {
  query: '?inline',
  import: 'default',
  eager: true,
});

/** KaTeX's styles with the fonts inside. MathML alone would lose bold and blackboard letters in Chromium. */
export const MATH_STYLES = styles.replace(
  /src:url\(fonts\/([\w-]+\.woff2)\)[^}]*/g,
  (_, name: string) => `src:url(${FONTS[`${FONT_FOLDER}/${name}`]})`,
);

/** Undefined for a formula that KaTeX refuses. */
export function typeset(tex: string, displayMode: boolean): string | undefined {
  try {
    return katex.renderToString(tex, katexOptions(tex, displayMode));
  } catch {
    return undefined;
  }
}
