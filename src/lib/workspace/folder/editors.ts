export const EDITORS = [
  { name: 'VS Code', pattern: 'vscode://file{path}' },
  { name: 'Cursor', pattern: 'cursor://file{path}' },
  { name: 'Zed', pattern: 'zed://file{path}' },
] as const;

/** Where the device keeps the pattern of the user's editor. */
export const EDITOR_KEY = 'editor';

export function patternProblem(pattern: string): string | undefined {
  if (!/^[a-z][a-z\d+.-]+:.*\{path\}/i.test(pattern))
    return 'Give an address with {path} in it, such as idea://open?file={path}.';
  if (/^(javascript|data|blob|file):/i.test(pattern)) return "Use your editor's own scheme.";
}

export function locationProblem(location: string): string | undefined {
  if (!/^(\/|[a-z]:[\\/]|\\\\)/i.test(location))
    return 'Give the full path, such as /home/me/site or C:\\Users\\me\\site.';
}

/** The address that opens a file of the folder at `location`. */
export function editorUrl(pattern: string, location: string, path: string): string {
  const folder = location.replaceAll('\\', '/').replace(/\/+$/, '');
  const encoded = `${folder}/${path}`.split('/').map(encodeURIComponent).join('/');
  return pattern.replace('{path}', () => encoded.replace(/^([a-z])%3A/i, '/$1:'));
}
