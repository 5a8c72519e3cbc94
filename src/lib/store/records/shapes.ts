/** A shape says how a field is split into parts that merge separately. A field without a shape merges as one value. */
import { TOOL_GROUPS } from '$lib/domain/tool-groups';

export interface Shape {
  /** Returns each part, with a name that identifies the same part in another version. */
  split(value: never): [name: string, part: unknown][];
  join(parts: never[]): unknown;
  isText?: true;
}

/** By field name. */
export type Shapes = Partial<Record<string, Shape>>;

/** Each line includes the line breaks before it, so that paragraphs stay apart. */
const LINES: Shape = {
  split: (text: string) => `\n${text}`.match(/\n+[^\n]*/g)?.map((line) => [line.trim(), line]) ?? [],
  join: (lines: string[]) => lines.join('').slice(1),
  isText: true,
};

const MEMBERS: Shape = {
  split: (members: (string | { id: string })[]) =>
    members.map((member) => [typeof member === 'string' ? member : member.id, member]),
  join: (members) => members,
};

const ENTRIES: Shape = {
  split: (object: object) => Object.entries(object).map((entry) => [entry[0], entry]),
  join: Object.fromEntries,
};

const groupsExcept = (groups: string[]): string[] =>
  TOOL_GROUPS.map(({ id }) => id).filter((id) => !groups.includes(id));

/** The parts are the groups that are left out, so that a tool that either device forbade stays forbidden. */
const ALLOWED_GROUPS: Shape = {
  split: (allowed: string[]) => groupsExcept(allowed).map((id) => [id, id]),
  join: groupsExcept,
};

const AGENT: Shapes = { instructions: LINES, tools: ALLOWED_GROUPS, plugins: MEMBERS };

/** The maps that merge by field, by their name in a document. */
export const SHAPES = {
  preferences: { instructions: LINES },
  connections: { models: MEMBERS, windows: ENTRIES },
  profiles: AGENT,
  plugins: {},
  automations: { text: LINES },
  projects: { instructions: LINES },
  meta: { ...AGENT, tags: MEMBERS, canvases: MEMBERS, members: MEMBERS, memberModels: ENTRIES },
  files: {},
} satisfies Record<string, Shapes>;

export type MergedMap = keyof typeof SHAPES;
