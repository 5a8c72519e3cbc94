import theme from './theme.css?raw';

const TAKEN = Symbol.for('easel.theme');

/** The theme, for the first who asks. Tailwind's library and this one each have a copy of this module. */
export function takeTheme(): string {
  if (TAKEN in self) return '';
  Object.assign(self, { [TAKEN]: true });
  return theme;
}
