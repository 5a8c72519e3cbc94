const RETURNS_JSX = /(\breturn|=>)[\s(]{0,80}<([A-Za-z][\w.]*[\s/>]|>)/;

/** The language in which a code block opens. Models often fence a React component as JavaScript or TypeScript. */
export function canvasLanguage(code: string, fenced: string): string {
  const isComponent = /^export default\b/m.test(code) && RETURNS_JSX.test(code) && /<\/|\/>/.test(code);
  if (isComponent && fenced === 'javascript') return 'jsx';
  return isComponent && fenced === 'typescript' ? 'tsx' : fenced;
}
