import type { AnyNode, Program } from 'acorn';
import { ancestor } from 'acorn-walk';
import { LOCATION } from '../location-name';

const GLOBALS = ['window', 'document', 'self', 'globalThis'];
const MEMBERS = ['href', 'origin', 'pathname', 'search', 'hash', 'assign', 'replace', 'reload', 'toString'];

/**
 * No script can replace `location`, so this makes a page's own scripts ask for its stand-in. A variable of that name is
 * left to mean what it did, and so is `location` itself where there is no stand-in, as in a worker.
 */
export function locationEdits(program: Program): { at: number; end: number; text: string }[] {
  const edits: ReturnType<typeof locationEdits> = [];
  // It starts with a name, since a bracket at the start of a line would continue the line before.
  const replace = ({ start, end }: AnyNode, name: string, member = ''): void =>
    void edits.push({ at: start, end, text: `Object(globalThis.${LOCATION}?.(${name})??${name})${member}` });

  const assigned: AnyNode[] = [];
  let isDeclared = false;

  ancestor(program, {
    Pattern(node, _, ancestors) {
      if (node.type !== 'Identifier' || node.name !== 'location') return;
      if (ancestors.at(-2)?.type === 'AssignmentExpression') assigned.push(node);
      else isDeclared = true;
    },
    MemberExpression(node, _, ancestors) {
      const { object, property, computed, start, end } = node;
      if (computed || object.type !== 'Identifier' || property.type !== 'Identifier') return;
      if (object.name === 'location' && readsAddress(node)) return replace(object, 'location');
      const name = `${object.name}.${property.name}`;
      // The length differs if there is a space or a line break in it, and lines must keep their numbers.
      if (property.name !== 'location' || !GLOBALS.includes(object.name) || end - start !== name.length)
        return;
      const parent = ancestors.at(-2) as AnyNode;
      const isAssigned = parent.type === 'AssignmentExpression' && parent.left === node;
      // `self` is a common name for an object of the page's own, whose `location` may be a town.
      const isWindow = object.name === 'window';
      const isReadWhole = /^(VariableDeclarator|NewExpression)$/.test(parent.type);
      if (isWindow && isAssigned) replace(node, name, '.href');
      else if (readsAddress(parent) || (isWindow && isReadWhole)) replace(node, name);
    },
  });
  if (!isDeclared) for (const node of assigned) replace(node, 'location', '.href');
  return edits;
}

function readsAddress(node: AnyNode): boolean {
  if (node.type !== 'MemberExpression' || node.computed || node.optional) return false;
  return node.property.type === 'Identifier' && MEMBERS.includes(node.property.name);
}
