/** The `run_code` tool, with which the agent runs scripts on the workspace's files in the browser's sandbox. */
import * as z from 'zod';
import type { Run } from '$lib/agent/run';
import { listOf } from '$lib/agent/shorten';
import { defineTool } from '$lib/agent/tool';
import { requireFile } from '$lib/agent/tools/file-access';
import { fromBase64, pictureFormatOf } from '$lib/base/bytes';
import { excerpt } from '$lib/base/text';
import type { ImageRef } from '$lib/domain/conversation/events';
import type { FileChange } from '$lib/domain/files';
import {
  asScriptLanguage,
  listScriptLanguages,
  SCRIPT_LANGUAGE_IDS,
  SCRIPT_LANGUAGES,
  scriptLanguageName,
  type ScriptLanguage,
} from '$lib/sandbox/languages';
import { scan } from '$lib/sandbox/languages/scanner';
import { findSourceLocations, plainOutput, trimmedOutput } from '$lib/workspace/scripts/output-text';
import type { AgentResult, AgentScript } from '$lib/workspace/scripts/runner';
import { scriptText } from '$lib/workspace/scripts/script-text';
import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
import { namedHosts } from './named-hosts';

const NAME = 'run_code';
const MAX_LABEL_LENGTH = 60;
const MAX_IMAGES = 4;
const MAX_IMAGE_BYTES = 3_000_000;

const input = {
  language: z.enum(SCRIPT_LANGUAGE_IDS),
  code: z.string().optional(),
  path: z.string().optional().describe('A workspace file to run, in place of code'),
  stdin: z.string().optional(),
  label: z.string().optional().describe('What it does, in a few words for the chat'),
  network: z
    .boolean()
    .optional()
    .describe('Ask the user for HTTP access to the URLs in the code, as far as CORS allows'),
};

/** A call's arguments, with `code` read from the file if it gave a `path`. */
type Call = Omit<AgentScript, 'network'> & { network: boolean; label?: string };

export const runCode = defineTool({
  name: NAME,
  group: 'code',
  inLightSet: true,
  description: [
    `Run ${listScriptLanguages('or')} in a browser sandbox, in the workspace folder. Changed files are saved.`,
    ...Object.values(SCRIPT_LANGUAGES).flatMap(({ toolDescription }) => toolDescription ?? []),
  ].join(' '),
  input,
  light: {
    description: `Runs ${listScriptLanguages('or')} code and returns what it prints.`,
    input: {
      language: input.language,
      code: z.string().describe('The code to run. It can open files by their names.'),
      network: z.boolean().optional(),
    },
  },
  activity: activityOf,

  prepare: prepareCall,
  risk({ language, code, path, network }, run) {
    const finding = scan(language, code);
    const reasons = [
      ...(network ? ['It asks for network access.', describeHosts(namedHosts(code))] : []),
      ...(network && SCRIPT_LANGUAGES[language].notebook && ranBefore(run)
        ? [earlierCodeWarning(language)]
        : []),
      ...(finding ? [`The safety scanner flagged line ${finding.line}. ${finding.reason}`] : []),
    ];
    // The model's label is left out, so that it cannot mislead the user who is asked to approve.
    return { label: activityOf({ path, language }), reasons, detail: code, language };
  },

  async run(call, run, { approval }) {
    const denials: string[] = [];
    const script: AgentScript = {
      ...call,
      network: call.network && (approval === 'never' ? 'any' : networkPolicy(call, run, denials)),
    };
    const result = await run.services.scripts.runForAgent(run.session, script, run.signal);
    // A script can end without waiting for the answer about a host.
    if (call.network) run.show({ activity: activityOf(call) });
    const { end, changes = [], notes = [], leftovers } = result;
    const unsaved = UnsavedChanges.of(run.session)
      .all.get(leftovers ?? '')
      ?.files.map(({ path }) => path);
    const failed = end.exitCode !== 0;
    const lines = [
      end.message,
      ...variableNotes(script, result, run),
      trimmedOutput(result.output) || '(No output. To see a value, print it.)',
      ...(changes.length > 0 ? [`Files: ${listOf(changes.map(describeChange))}`] : []),
      ...notes,
      ...denials,
      ...(unsaved
        ? [`Its changes are not saved unless the user chooses Keep files: ${listOf(unsaved)}`]
        : []),
    ];
    return {
      title: statusLine(
        `Ran ${script.path ?? scriptLanguageName(script.language)}`,
        call.label,
        failed && failureLabel(script, result),
      ),
      output: lines.join('\n'),
      failed,
      changes,
      leftovers,
      // The code has run, and the model must hear of that even if a picture cannot be read.
      images: await imagesOf(result, run).catch(() => []),
    };
  },
});

/** The model's label follows Easel's own words, so that it cannot pass code off as something else. */
function statusLine(action: string, label = '', ending?: string | false): string {
  return [action, excerpt(label, MAX_LABEL_LENGTH), ending].filter(Boolean).join(' · ');
}

function activityOf({ path, language, label }: { path?: string; language?: string; label?: string }): string {
  // The arguments may be incomplete or invalid, since a call is shown before it is validated.
  const name = scriptLanguageName(asScriptLanguage(language?.toLowerCase()) ?? 'python');
  return statusLine(`Running ${path || name}`, label);
}

function earlierCodeWarning(language: ScriptLanguage): string {
  return `It can use code that earlier calls loaded in ${scriptLanguageName(language)}, which is not shown here.`;
}

function describeHosts(hosts: string[]): string {
  return hosts.length > 0
    ? `Approving opens only ${new Intl.ListFormat('en').format(hosts)}. Any other host asks again.`
    : 'The code names no host, so you will be asked about each one that it reaches for.';
}

/**
 * Allows the hosts that the code names, and asks the user about any other with a further approval. Each refusal is
 * added to `denials` for the model, since the script may swallow the error.
 */
function networkPolicy(call: Call, run: Run, denials: string[]): AgentScript['network'] {
  const { code: detail, language, path } = call;
  const label = activityOf({ path, language });
  return {
    hosts: namedHosts(detail),
    async ask(host, withEarlierCode): Promise<boolean> {
      const reasons = [
        `It wants to reach ${host}. Approving opens that host until this call ends.`,
        ...(withEarlierCode ? [earlierCodeWarning(language)] : []),
      ];
      const { approved, reason } = await run.ask({ tool: NAME, label, reasons, detail, language });
      if (!approved)
        denials.push(`The user denied access to ${host}.${reason ? ` Their reason: ${reason}` : ''}`);
      run.show({ activity: activityOf(call) });
      return approved;
    },
  };
}

async function prepareCall(call: z.output<z.ZodObject<typeof input>>, run: Run): Promise<Call> {
  const { language, code, path, label, stdin = '', network = false } = call;
  if (code && path) throw new Error('Give code or path, not both.');
  if (code) return { language, code, label, stdin, network };
  if (!path) throw new Error('Give the code to run, or the path of a file.');
  const file = await requireFile(run, path);
  return {
    language,
    code: await scriptText(await run.session.workspace.read(file.id)),
    path: file.path,
    label,
    stdin,
    network,
  };
}

function ranBefore({ path }: Run): boolean {
  return path.some((event) => event.kind === 'tool-result' && event.tool === NAME);
}

function variableNotes({ language }: AgentScript, { fresh, end }: AgentResult, run: Run): string[] {
  if (!SCRIPT_LANGUAGES[language].notebook) return [];
  const name = scriptLanguageName(language);
  if (end.cause !== 'exit' || end.outOfMemory) return [`${name} was shut down: its variables are gone.`];
  return fresh && ranBefore(run)
    ? [`${name} started anew for this call: variables from earlier calls are gone.`]
    : [];
}

function failureLabel({ path, language }: AgentScript, { end, output }: AgentResult): string {
  if (end.cause !== 'exit')
    return { stopped: 'stopped', idle: 'timed out', total: 'timed out', failed: 'failed' }[end.cause];
  const place = findSourceLocations(plainOutput(output))
    .filter((each) => (path ? each.path === path : each.path.startsWith('<cell')))
    .at(SCRIPT_LANGUAGES[language].failedAt === 'first' ? 0 : -1);
  return place ? `failed on line ${place.line}` : `exit status ${end.exitCode}`;
}

function describeChange({ path, hash, before }: FileChange): string {
  return `${path} (${hash === null ? 'deleted' : before === null ? 'new' : 'changed'})`;
}

/** The pictures for the model: the figures that the code showed, or else the PNG files that it wrote. */
async function imagesOf(
  { output, changes = [] }: AgentResult,
  { session, services }: Run,
): Promise<ImageRef[]> {
  const figures = output.chunks.flatMap((chunk) => (chunk.kind === 'figure' ? chunk.png : []));
  const files = changes.flatMap(({ path, hash }) => (hash && /\.png$/i.test(path) ? hash : []));
  const pictures =
    figures.length > 0
      ? figures.slice(-MAX_IMAGES).map(fromBase64)
      : await Promise.all(files.slice(-MAX_IMAGES).map((hash) => services.store.blobs.get(hash)));
  // A provider refuses the whole conversation over one picture that is too large or is not what it claims.
  const usable = pictures.filter(
    (bytes) => bytes.length <= MAX_IMAGE_BYTES && pictureFormatOf(bytes)?.extension === 'png',
  );
  return Promise.all(
    usable.map(async (bytes) => ({
      hash: await session.putBlob(bytes),
      mediaType: 'image/png',
    })),
  );
}
