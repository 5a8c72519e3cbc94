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
  /** The server says that it changes nothing. That lets calls run side by side, and spares no approval. */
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
  /** As last listed. Requests are built from this, so they neither wait for the server nor change when it is down. */
  tools: ServerTool[];
}

export type Plugin = Skill | Server;

export const SKILL_FILE = 'SKILL.md';

export function skillId(name: string): string {
  return `skill/${name}`;
}
