import { keepColoursWhole } from './whole-colours';

/** The arguments of hsl() for each colour of shadcn/ui, and those inside a `dark` class if they differ. */
const COLOURS: Record<string, [light: string, dark?: string]> = {
  background: ['0 0% 100%', '240 10% 4%'],
  foreground: ['240 10% 4%', '0 0% 98%'],
  card: ['0 0% 100%', '240 7% 8%'],
  'card-foreground': ['240 10% 4%', '0 0% 98%'],
  popover: ['0 0% 100%', '240 7% 8%'],
  'popover-foreground': ['240 10% 4%', '0 0% 98%'],
  primary: ['240 6% 10%', '0 0% 98%'],
  'primary-foreground': ['0 0% 98%', '240 6% 10%'],
  secondary: ['240 5% 96%', '240 4% 16%'],
  'secondary-foreground': ['240 6% 10%', '0 0% 98%'],
  muted: ['240 5% 96%', '240 4% 16%'],
  'muted-foreground': ['240 4% 44%', '240 5% 65%'],
  accent: ['240 5% 96%', '240 4% 16%'],
  'accent-foreground': ['240 6% 10%', '0 0% 98%'],
  destructive: ['0 72% 51%', '0 72% 56%'],
  'destructive-foreground': ['0 0% 98%'],
  border: ['220 13% 91%', '240 4% 18%'],
  input: ['240 6% 86%', '240 4% 24%'],
  ring: ['240 5% 55%'],
  'chart-1': ['221 83% 53%'],
  'chart-2': ['173 58% 39%'],
  'chart-3': ['32 95% 50%'],
  'chart-4': ['271 70% 60%'],
  'chart-5': ['346 77% 55%'],
};

const NAMES = Object.keys(COLOURS);
const LIGHT = Object.entries(COLOURS).map(([name, [light]]) => `--${name}: hsl(${light});`);
const DARK = Object.entries(COLOURS).map(([name, [, dark]]) => (dark ? `--${name}: hsl(${dark});` : ''));
const ALIASES = NAMES.map((name) => `--color-${name}: var(--${name});`).join('');

const THEME = `
@theme default inline static { ${ALIASES} }
@layer base {
  :root { ${LIGHT.join('')} --radius: 0.5rem; }
  .dark { ${DARK.join('')} ${ALIASES} }
  .dark * { border-color: var(--border); }
}`;

const STARTED = Symbol.for('easel.theme');

/** Gives the theme's CSS to the first who asks. Tailwind's library and this one each have a copy of this module. */
export function startTheme(): string {
  if (STARTED in self) return '';
  Object.assign(self, { [STARTED]: true });
  keepColoursWhole(NAMES);
  return THEME;
}
