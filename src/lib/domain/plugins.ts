export interface SkillFile {
  /** Inside the skill's folder. */
  path: string;
  hash: string;
  size: number;
}

/** An installed instruction pack. Its files are blobs of the settings document. */
export interface Skill {
  kind: 'skill';
  id: string;
  name: string;
  description: string;
  files: SkillFile[];
}

export interface ServerTool {
  name: string;
  title?: string;
  description: string;
  parameters: Record<string, unknown>;
  /** The server claims that the tool changes nothing. Its calls may then run in parallel, but still need approval. */
  readOnly?: true;
}

export type ServerAuth = 'none' | 'token' | 'oauth';

/** An MCP server, without its secrets. */
export interface Server {
  kind: 'server';
  id: string;
  name: string;
  url: string;
  auth: ServerAuth;
  /** For OAuth, where the server does not register clients by itself. */
  clientId?: string;
  /** The tools as last listed. Model requests use this copy, so they neither wait for the server nor change when it is down. */
  tools: ServerTool[];
}

export type Plugin = Skill | Server;

export const SKILL_FILE = 'SKILL.md';

export function skillId(name: string): string {
  return `skill/${name}`;
}
