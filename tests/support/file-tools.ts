import { startChat } from './memory-app';
import { call, MODEL } from './servers/model-server';

/** A chat whose workspace has these files. `use` has the model make one call, and gives that call's result. */
export async function startWithFiles(files: Record<string, string | Uint8Array>, modelInfo = {}) {
  const chat = await startChat();
  const { app, server, session, say } = chat;
  app.connections.learn({ connection: 'test', model: MODEL }, modelInfo);
  for (const [path, content] of Object.entries(files))
    await session.workspace.write(path, typeof content === 'string' ? content : new Uint8Array(content), {
      author: 'user',
    });
  async function use(tool: string, input: object) {
    server.reply(call(tool, input), 'Done');
    await say('Go');
    return session.conversation.path.value.findLast((event) => event.kind === 'tool-result')!;
  }
  return { ...chat, use };
}
