import { expect, test } from 'vitest';
import { canvasLanguage } from './canvas-language';

const COMPONENT = 'export default function App() {\n  return (\n    <p>Hello</p>\n  );\n}';

test.each([
  [COMPONENT, 'javascript', 'jsx'],
  [COMPONENT, 'typescript', 'tsx'],
  [COMPONENT, 'text', 'text'],
  ['export default () => `<p>Hello</p>`;', 'javascript', 'javascript'],
  ['export default () => <T>(value: T) => value;', 'typescript', 'typescript'],
])('%j fenced as %s opens as %s', (code, fenced, language) => {
  expect(canvasLanguage(code, fenced)).toBe(language);
});
