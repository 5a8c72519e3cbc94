import { toArray, toBytes, toText } from '../../text/bytes';
import { writeBinary } from '../common/binary';
import { parseOptions } from '../common/options';
import { textTool } from '../common/text-tool';
import { Editor } from './editor';
import { parseScript } from './parser';

const LONG = {
  quiet: 'n',
  silent: 'n',
  expression: 'e',
  file: 'f',
  'regexp-extended': 'E',
  'in-place': 'i',
  separate: 's',
  'null-data': 'z',
  unbuffered: 'u',
};

export const sed = textTool('sed', async (args, run) => {
  const { list, operands, has, get } = parseOptions(args, 'nErsuzi::e:f:', LONG);
  const sources = has('e') || has('f') ? [] : operands.splice(0, 1);
  for (const [letter, value] of list) {
    if (letter === 'e') sources.push(value);
    if (letter === 'f') sources.push(toText(await run.read(value)));
  }
  if (sources.length === 0) throw new Error('give a script to run');
  if (has('i') && operands.length === 0) throw new Error('no input files');
  const source = run.recode(sources.join('\n'));
  const commands = parseScript(source, has('E') || has('r') ? 'extended' : 'basic', run.isBytewise);
  const editor = new Editor(run, commands, has('n') || source.startsWith('#n\n'), has('z') ? '\0' : '\n');
  const inputs = await run.inputs(operands);
  if (run.exitCode) run.exitCode = 2;
  if (!has('i') && !has('s'))
    run.write(
      await editor.edit(
        inputs.flatMap(({ name, bytes }) => editor.linesOf(name, bytes)),
        false,
      ),
    );
  else
    for (const { name, bytes } of inputs) {
      if (editor.hasQuit) break;
      const output = await editor.edit(editor.linesOf(name, bytes), has('i'));
      if (get('i')) await writeBinary(run.ctx, name + get('i'), toArray(bytes));
      if (has('i')) await writeBinary(run.ctx, name, toArray(output));
      else run.write(output);
    }
  for (const [name, text] of editor.written) {
    if (name === '/dev/stderr') run.stderr += text;
    else await writeBinary(run.ctx, name, toArray(toBytes(text)));
  }
});
