/** Finds a literal password in a text, and tells it apart from code, labels and placeholders that only mention one. */

/** In code a value needs quotes, and only in settings can a plain word be a password. */
export type TextKind = 'code' | 'settings' | 'other';

const PASSWORD = String.raw`pass(?:word|wd|phrase)|(?<![a-z])pwd|[_.](?:pass|pw)`;
const NAME = String.raw`(?<name>${PASSWORD}|secret|(?:api|access|secret)[-_]?key)`;
const QUOTED = String.raw`(?<quote>["'\x60])(?<quoted>[^\r\n]{1,200}?)\k<quote>`;
const VALUE = String.raw`(?:${QUOTED}|(?<bare>[^\s"'\x60]{1,200})(?<rest>[ \t]+[^\s#;\\&|-])?)`;

const FORMS = [
  // password: x, "password" => "x", password: str = "x"
  String.raw`${NAME}["']?\]?(?:: ?(?:str|string))?[ \t]{0,40}(?::=|=>|[:=])[ \t]{0,40}${VALUE}`,
  // In a connection string, which may itself be in code.
  String.raw`\b(?:server|host|source|database|dbname|user|id|uid|username)=[^\s;,&"']{1,200}(?:; ?|[ &])${NAME}=(?<quoted>[^\s;&"'\x60]{1,200})`,
  // <password>x</password>
  String.raw`<[\w:.-]{0,40}?${NAME}>(?<quoted>[^<\r\n]{1,200})</`,
  // key="Password" value="x", and a name and a value on two lines of YAML.
  String.raw`${NAME}["']?,?\s{1,40}["']?value["']?[ ]?[:=][ ]?${VALUE}`,
  // define('DB_PASSWORD', 'x')
  String.raw`\b(?:define|setProperty|setdefault|getenv|environ\.get)\( ?["'][\w.]{0,40}?${NAME}["'], ?${QUOTED}`,
  // In a Dockerfile, a command or the settings of Redis.
  String.raw`(?:^ENV \w{0,40}?| --|^require(?=pass ))(?<name>password|pass) ${VALUE}`,
  // In SQL.
  String.raw`\b(?<name>identified by|(?:with|login|encrypted) password) ${QUOTED}`,
].map((form) => new RegExp(form, 'gim'));

/** A variable, a template, a call, a path or an escape. */
const REFERENCE =
  /^[$%@!*&]\(?[a-z_][a-z_.:-]*\d?[)%@]?$|^\$[A-Z_][A-Z\d_]*$|^[<[{(\\/]|^[.~]+\/|[$#%]\{|\$\(|\{\{|<%|\{\w*\}|:\/\/|^[\w.]+(\(|\[["'\w]*\]|\[$)|^[a-z_]\w*(\??\.[a-z_]\w*)+$|\\u[\da-f]{4}|&#?\w+;/i;
const PLACEHOLDER =
  /your|example|placeholder|change[-_]?(me|it|this)|replace|redacted|dummy|xxx|\*\*\*|\.\.\./i;
const VERSION = /^[\^~<>=v]*\d+\.\d+/;
/** Values that describe a password without being one, such as `required` or `string`. */
const DESCRIPTION =
  /pass|pwd|secret|^(true|false|null|none|undefined|empty|string|text|boolean|number|required|optional|hidden|enabled|disabled|prompt|todo)$/i;

function isPassword(value: string, mayBeWord: boolean): boolean {
  if (value.length < 6 || /\s/.test(value)) return false;
  if ([REFERENCE, PLACEHOLDER, VERSION].some((pattern) => pattern.test(value))) return false;
  if (/[a-z]/i.test(value) && /\d|[!@#$%^&*+]./.test(value)) return true;
  // A label starts with a capital, and has no other.
  return mayBeWord && /^[\w!-]+$/.test(value) && !/^[A-Z][a-z-]+!?$/.test(value) && !DESCRIPTION.test(value);
}

export function holdsPassword(text: string, kind: TextKind): boolean {
  return FORMS.some((form) =>
    [...text.matchAll(form)].some(({ groups: { name = '', quoted, bare = '', rest } = {} }) => {
      const mayBeWord = kind === 'settings' && !rest && !/secret|key/i.test(name);
      if (quoted) return isPassword(quoted, mayBeWord);
      return kind !== 'code' && isPassword(bare.replace(/[,;.)}]+$/, ''), mayBeWord);
    }),
  );
}
