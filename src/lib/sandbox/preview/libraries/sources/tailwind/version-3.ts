/** The properties that each of Tailwind 3's opacity classes, such as `bg-opacity-50`, fades. */
const FADED = {
  bg: 'background-color',
  text: 'color',
  border: 'border(?:-\\w+)?-color',
  ring: '--tw-ring-color',
};

/** The rule of a class such as `space-y-4`. */
const SPACING = /:not\(:last-child\)(\)\s*\{\s*--tw-space-[xy]-reverse: 0;[^}]*)/g;

/** Arbitrary values that version 4 reads differently, as in `bg-[--brand]` and `grid-cols-[auto,1fr]`. */
const BARE_VARIABLE =
  /^( +(?:color|[a-z-]+-(?:color|width|radius)|width|height|fill|stroke): )(--[\w-]+);$/gm;
const TRACKS = /(?<=grid-template-(?:columns|rows): ).*/g;
const GRADIENT = /background-image: (\w+-gradient)\((.+), ?var\(--tw-gradient-stops\)\)/g;

/** Rewrites a page's own CSS, so that Tailwind 4 reads it as version 3 did. */
export function fromVersion3(css: string): string {
  // Version 3 could apply the page's own classes too.
  const own = new Map<string, string>();
  const expand = (_: string, list: string): string =>
    list
      .trim()
      .split(/\s+/)
      .flatMap((name) => own.get(name) ?? [])
      .concat(`@apply ${list.replace(/\S+/g, (name) => (own.has(name) ? '' : name))};`)
      .join('')
      .replace(/@apply\s*;/, '');
  return (
    css
      .replace(
        /((?<=(?:^|[{};/])\s*)\.[\w-]+\s*)?\{([^{}]*)\}/g,
        (_, selector: string = '', body: string) => {
          const expanded = body.replace(/@apply\s+([^;]+);?/g, expand);
          if (selector) own.set(selector.trim().slice(1), `${expanded};`);
          return `${selector}{${expanded}}`;
        },
      )
      // Its layers were not the browser's, so its classes beat a page's `* { margin: 0 }`.
      .replace(/@layer\s+(components|utilities)\s*\{/g, '@media all {')
  );
}

/** Makes the changes to Tailwind 4's output that version-3.css cannot make. */
export function asVersion3(css: string): string {
  return Object.entries(FADED)
    .reduce(fade, css)
    .replace(SPACING, spaceBefore)
    .replace(BARE_VARIABLE, '$1var($2);')
    .replace(TRACKS, withoutCommas)
    .replace(GRADIENT, '--tw-gradient-position: $2; background-image: $1(var(--tw-gradient-stops))');
}

function fade(css: string, [kind, property]: [string, string]): string {
  const variable = `--tw-${kind}-opacity`;
  if (!css.includes(`${variable}:`)) return css;
  const colour = new RegExp(`^( +${property}: )((?:var\\(|#|rgb|hsl|oklch).*?)( !important)?;$`, 'gm');
  return `${css.replace(colour, `$1color-mix(in srgb, $2 var(${variable}), transparent)$3;`)}
@property ${variable} { syntax: '<percentage>'; inherits: false; initial-value: 100%; }`;
}

/** Version 4 puts the space after each child, where an inline one such as a label loses it. */
function spaceBefore(_: string, rule: string): string {
  const swapped = rule.replace(/-(start|end):/g, (_, side) => (side === 'start' ? '-end:' : '-start:'));
  return `:not(:first-child)${swapped}`;
}

/** Commas stay inside functions such as `minmax()`. */
function withoutCommas(tracks: string): string {
  let depth = 0;
  return tracks.replace(/[(),]/g, (sign) => {
    if (sign !== ',') depth += sign === '(' ? 1 : -1;
    return sign === ',' && depth === 0 ? ' ' : sign;
  });
}
