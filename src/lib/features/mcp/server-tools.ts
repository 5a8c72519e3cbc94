import type { Tool } from '$lib/agent/tool';
import { readArguments } from '$lib/agent/tool-arguments';
import { messageOf } from '$lib/base/errors';
import { isObject } from '$lib/base/json';
import type { Server, ServerTool } from '$lib/domain/plugins';
import { Grants } from './grants';
import { toToolOutcome } from './server-result';

/** Providers allow 64 characters in a tool's name. The rest is left for a number that makes it unique. */
const MAX_NAME_LENGTH = 58;

/** No built-in tool starts with `mcp_`. Where two names would still be the same, the later one gets a number. */
export function serverTools(servers: Server[]): Tool[] {
  const taken = new Set<string>();
  return servers.flatMap((server) =>
    server.tools.map((tool) => {
      const stem = `mcp_${slug(server.name).toLowerCase().slice(0, 16)}_${slug(tool.name)}`.slice(
        0,
        MAX_NAME_LENGTH,
      );
      let name = stem;
      for (let copy = 2; taken.has(name); copy++) name = `${stem}_${copy}`;
      taken.add(name);
      return toAgentTool(server, tool, name);
    }),
  );
}

function toAgentTool(server: Server, tool: ServerTool, name: string): Tool {
  const label = `${server.name}: ${tool.title ?? tool.name}`;
  return {
    spec: { name, description: tool.description, parameters: tool.parameters },
    // The user enabled the server, so its tools need no permission and are offered to small models too.
    group: 'always',
    inLightSet: true,
    target: JSON.stringify([server.id, server.url, tool.name]),
    readOnly: tool.readOnly,
    activity: () => label,

    /** The arguments are not validated here, since the server checks them against its own schema. */
    parse(json) {
      const input = readArguments(json, tool.parameters);
      if (isObject(input)) return input;
      throw new Error(`The arguments of ${name} must be a JSON object. Send the call again.`);
    },

    async risk(input, { services }) {
      const { trusted } = await new Grants(services.store, server).read();
      const trustable = !trusted?.includes(tool.name);
      const reason = `It sends this to the tool ${tool.name} at ${new URL(server.url).host}.`;
      return {
        reasons: trustable ? [reason] : [],
        detail: JSON.stringify(input, null, 2),
        language: 'json',
        trustable,
      };
    },

    trust: ({ services }) => new Grants(services.store, server).trust(tool.name, true),

    async run(input, run) {
      const { callTool, ServerFailure } = await import('./server-client');
      try {
        const result = await callTool(run.services.store, server, tool, input, {
          signal: run.signal,
          onprogress: ({ progress, total }) =>
            run.show({ activity: total ? `${label} · ${Math.round((100 * progress) / total)}%` : label }),
        });
        return await toToolOutcome(result, label, run.session);
      } catch (error) {
        if (!(error instanceof ServerFailure)) throw error;
        return { title: `${label} · ${error.brief}`, output: messageOf(error), failed: true };
      }
    },
  };
}

function slug(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w-]+/g, '_');
}
