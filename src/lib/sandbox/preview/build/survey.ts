/** Reads from a script's syntax tree what it refers to, and what must change for it to run in a page. */
import type { AnyNode, CallExpression, Program } from 'acorn';
import { full, simple } from 'acorn-walk';
import { boundNames } from '../../bound-names';
import type { Edit } from './edits';

/** A string in a script that names another file. */
export interface Reference {
  /** An `asset` is the first argument of `new URL('a.png', import.meta.url)`. */
  kind: 'static' | 'dynamic' | 'asset';
  specifier: string;
  at: number;
  end: number;
  /** Its `with { type }`, and where that clause ends. */
  attribute?: { type: string; end: number };
}

export interface Survey {
  references: Reference[];
  edits: Edit[];
  /** The calls that JSX became, of elements whose props reach the DOM. */
  elements: CallExpression[];
  /** It has an import or an export. */
  isModule: boolean;
  /** It uses the name `React` and does not declare it. */
  lacksReact: boolean;
  hasDefaultExport: boolean;
  /** It renders itself, after looking up the elements with these ids. */
  mountsInto?: string[];
  /** The components that it declares and does not use. */
  unusedComponents: string[];
}

/** Each is a call, since a bracket at the start of a line would continue the line before. */
const ENVIRONMENT = {
  process: 'Object(globalThis.process?.env ?? { NODE_ENV: "production" })',
  meta: 'Object({ MODE: "production", PROD: true, DEV: false, SSR: false, BASE_URL: "/" })',
};
/** A module has no address that a path could be relative to. The call that this wraps stays on its line. */
const COMPUTED_IMPORT = `((name) => {
  if (/^(\\.{0,2}\\/(?!\\/)|@\\/)/.test(name))
    throw new TypeError('import() cannot load a computed path (' + name + '). Write the path out, as in import("./a.js").');
  return name;
})`.replace(/\n\s*/g, ' ');
const PASSES_PROPS_ON = /^(lucide-react$|@\/components\/ui\/)/;
const COMPONENT_NAME = /^[A-Z](\w*[a-z]\w*)?$/;

export function survey(program: Program, code: string): Survey {
  const { declared, components, passingProps } = topLevelOf(program);
  const found: Survey = {
    references: [],
    edits: [],
    elements: [],
    isModule: program.body.some(({ type }) => /^(Import|Export)/.test(type)),
    lacksReact: false,
    hasDefaultExport: false,
    unusedComponents: [],
  };
  const used = new Set<string>();
  const ids: string[] = [];

  function refer(kind: Reference['kind'], node?: AnyNode | null, attribute?: Reference['attribute']): void {
    const specifier = stringOf(node);
    if (node && specifier !== undefined)
      found.references.push({ kind, specifier, at: node.start, end: node.end, attribute });
  }

  function noteCall(node: CallExpression): void {
    const [first] = node.arguments;
    const callee = dottedName(node.callee);
    const isOwnTag = stringOf(first) !== undefined || passingProps.has(dottedName(first));
    if (callee === 'React.createElement' && isOwnTag) found.elements.push(node);
    if (/(^|\.)(create|hydrate)Root$|^ReactDOM\.render$/.test(callee)) found.mountsInto = [...ids];
    if (callee === 'document.getElementById') ids.push(stringOf(first) ?? '');
    if (callee === 'document.querySelector') ids.push(/^#([\w-]+)$/.exec(stringOf(first) ?? '')?.[1] ?? '');
  }

  full(program, (node) => {
    switch (node.type) {
      case 'ExportDefaultDeclaration':
        return void (found.hasDefaultExport = true);
      case 'ImportDeclaration':
      case 'ExportAllDeclaration':
      case 'ExportNamedDeclaration': {
        if (node.type === 'ExportNamedDeclaration')
          found.hasDefaultExport ||= node.specifiers.some(
            ({ exported }) => dottedName(exported) === 'default',
          );
        const type = stringOf(node.attributes[0]?.value);
        return refer(
          'static',
          node.source,
          type ? { type, end: code.lastIndexOf('}', node.end - 1) + 1 } : undefined,
        );
      }
      case 'ImportExpression': {
        const { options, source } = node;
        if (stringOf(source) === undefined)
          found.edits.push(
            { at: source.start, text: `${COMPUTED_IMPORT}((` },
            { at: source.end, text: '))' },
          );
        const type = options && /\btype\W+(\w+)/.exec(code.slice(options.start, options.end))?.[1];
        return refer('dynamic', node.source, type ? { type, end: options.end } : undefined);
      }
      case 'NewExpression':
        if (dottedName(node.callee) === 'URL' && dottedName(node.arguments[1]) === 'import.meta.url')
          refer('asset', node.arguments[0]);
        return;
      case 'CallExpression':
        return noteCall(node);
      case 'MemberExpression': {
        if (dottedName(node.property) !== 'env') return;
        const { start: at, end } = node;
        const name = dottedName(node);
        if (name === 'import.meta.env') found.edits.push({ at, end, text: ENVIRONMENT.meta });
        // A classic script shares its globals with others, one of which may be `process`.
        if (name === 'process.env' && program.sourceType === 'module' && !declared.has('process'))
          found.edits.push({ at, end, text: ENVIRONMENT.process });
      }
    }
  });

  // Unlike `full`, this leaves out the names that are being declared.
  simple(program, { Identifier: ({ name }) => void used.add(name) });
  found.lacksReact = used.has('React') && !declared.has('React');
  found.unusedComponents = components.filter((name) => !used.has(name));
  return found;
}

function topLevelOf({ body }: Program): {
  declared: Set<string>;
  components: string[];
  passingProps: Set<string>;
} {
  const declared = new Set<string>();
  const passingProps = new Set<string>();
  const components: string[] = [];
  for (const statement of body) {
    const node = 'declaration' in statement ? statement.declaration : statement;
    if (node?.type === 'ImportDeclaration') {
      for (const { local } of node.specifiers) {
        declared.add(local.name);
        if (PASSES_PROPS_ON.test(String(node.source.value))) passingProps.add(local.name);
      }
    } else if (node?.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations) {
        for (const name of boundNames(id)) declared.add(name);
        const isWrapped =
          init?.type === 'CallExpression' && /(memo|forwardRef)$/.test(dottedName(init.callee));
        if (isWrapped || /Function|Class/.test(init?.type ?? '')) components.push(dottedName(id));
      }
    } else if ((node?.type === 'FunctionDeclaration' || node?.type === 'ClassDeclaration') && node.id) {
      declared.add(node.id.name);
      components.push(node.id.name);
    }
  }
  return { declared, passingProps, components: components.filter((name) => COMPONENT_NAME.test(name)) };
}

/** A name such as `a` or `a.b.c`. Whatever is not a name is left empty. */
function dottedName(node?: AnyNode | null, depth = 3): string {
  if (node?.type === 'Identifier') return node.name;
  if (node?.type === 'MetaProperty') return `${node.meta.name}.${node.property.name}`;
  if (node?.type !== 'MemberExpression' || node.computed || depth === 0) return '';
  return `${dottedName(node.object, depth - 1)}.${dottedName(node.property)}`;
}

function stringOf(node?: AnyNode | null): string | undefined {
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined;
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}
