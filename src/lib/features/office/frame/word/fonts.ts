import { defaultOptions, type HElement } from 'docx-preview';

const FONT_FAMILY = /(?<=^\s*(?:font-family|--docx-\w+-font): )[^;\n]+(?=;)/gm;

/**
 * Makes docx-preview's elements, and adds a generic family after each font. Without one, a device that lacks Calibri
 * would show the browser's default, which has serifs.
 */
export function withFallbackFonts(source: HElement | Node | string): Node {
  if (typeof source === 'string' || source instanceof Node) return defaultOptions.h(source);
  const { tagName, style, children: [css] = [] } = source;
  if (tagName === 'style' && typeof css === 'string' && !css.startsWith('@font-face'))
    return defaultOptions.h({ tagName, children: [css.replace(FONT_FAMILY, withFallback)] });
  if (typeof style === 'object' && style['font-family'])
    style['font-family'] = withFallback(style['font-family']);
  return defaultOptions.h(source);
}

function withFallback(family: string): string {
  // A theme's font gets its fallback where the variable is set.
  if (family.startsWith('var(')) return family;
  if (/courier|consolas|mono|code/i.test(family)) return `${family}, monospace`;
  const hasSerifs = /times|cambria|georgia|garamond|palatino|antiqua|baskerville|(?<!sans.)serif/i.test(
    family,
  );
  return `${family}, ${hasSerifs ? 'serif' : 'Carlito, sans-serif'}`;
}
