export type LanguageKind = 'code' | 'prose' | 'data';

export interface Language {
  id: string;
  name: string;
  kind: LanguageKind;
  /** The first is given to new files. */
  extensions: readonly [string, ...string[]];
}

function language(
  id: string,
  name: string,
  kind: LanguageKind,
  ...extensions: [string, ...string[]]
): Language {
  return { id, name, kind, extensions };
}

const PLAIN_TEXT = language('text', 'Plain text', 'prose', 'txt', 'log', 'plaintext');

export const LANGUAGES: readonly Language[] = [
  language('python', 'Python', 'code', 'py', 'python3'),
  language('bash', 'Bash', 'code', 'sh', 'shell', 'zsh'),
  language('markdown', 'Markdown', 'prose', 'md', 'mdx'),
  PLAIN_TEXT,
  language('html', 'HTML', 'code', 'html', 'htm'),
  language('css', 'CSS', 'code', 'css'),
  language('javascript', 'JavaScript', 'code', 'js', 'mjs', 'cjs', 'jsx'),
  language('typescript', 'TypeScript', 'code', 'ts', 'tsx'),
  language('json', 'JSON', 'data', 'json'),
  language('yaml', 'YAML', 'data', 'yaml', 'yml'),
  language('toml', 'TOML', 'data', 'toml'),
  language('csv', 'CSV', 'data', 'csv', 'tsv'),
  language('xml', 'XML', 'code', 'xml'),
  language('svg', 'SVG', 'code', 'svg'),
  language('mermaid', 'Mermaid', 'code', 'mmd'),
  language('sql', 'SQL', 'code', 'sql'),
  language('latex', 'LaTeX', 'prose', 'tex'),
  language('c', 'C', 'code', 'c', 'h'),
  language('cpp', 'C++', 'code', 'cpp', 'cc', 'hpp'),
  language('csharp', 'C#', 'code', 'cs'),
  language('go', 'Go', 'code', 'go', 'golang'),
  language('java', 'Java', 'code', 'java'),
  language('kotlin', 'Kotlin', 'code', 'kt'),
  language('lua', 'Lua', 'code', 'lua'),
  language('php', 'PHP', 'code', 'php'),
  language('powershell', 'PowerShell', 'code', 'ps1'),
  language('r', 'R', 'code', 'r'),
  language('ruby', 'Ruby', 'code', 'rb'),
  language('rust', 'Rust', 'code', 'rs'),
  language('swift', 'Swift', 'code', 'swift'),
];

/** Finds a language by id, name or extension, in any letter case: whatever a person or a code fence calls it. */
export function findLanguage(label: string): Language | undefined {
  const wanted = label.trim().toLowerCase();
  return LANGUAGES.find(
    ({ id, name, extensions }) =>
      id === wanted || name.toLowerCase() === wanted || extensions.includes(wanted),
  );
}

/** A file's chosen language, else the one its extension names, else plain text. */
export function languageOf(file: { path: string; language?: string }): Language {
  const extension = /\.([^./]+)$/.exec(file.path)?.[1] ?? '';
  return findLanguage(file.language ?? '') ?? findLanguage(extension) ?? PLAIN_TEXT;
}
