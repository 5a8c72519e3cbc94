import { toText } from '../../text/bytes';
import { parseOptions } from '../common/options';
import { isStdin, textTool } from '../common/text-tool';
import { Interpreter } from './interpreter';
import { parseProgram } from './parser';
import { fromInput } from './state';
import { ASSIGNMENT } from './streams';

const LONG = { 'field-separator': 'F', assign: 'v', file: 'f' };

export const awk = textTool(
  'awk',
  async (args, run) => {
    const { list, operands, has } = parseOptions(args, '+F:v:f:', LONG);
    const sources = has('f') ? [] : operands.splice(0, 1);
    for (const [letter, name] of list) if (letter === 'f') sources.push(toText(await run.read(name)));
    if (sources.length === 0) throw new Error('give a program to run');
    const source = run.recode(sources.join('\n'));
    let program;
    try {
      program = parseProgram(source);
    } catch (error) {
      return run.fail(error, 1);
    }
    // The shell starts a command again once its input has ended, so ask before the program has done anything.
    const files = operands.filter((operand) => !ASSIGNMENT.test(operand));
    const readsInput = program.readsInput || program.rules.length + program.end.length > 0;
    if ((readsInput && (files.length === 0 || files.some(isStdin))) || /<\s*"(-|\/dev\/stdin)"/.test(source))
      void run.ctx.stdin;

    const interpreter = new Interpreter(run, program);
    const { state, streams } = interpreter;
    state.set('ARGC', operands.length + 1);
    ['awk', ...operands].forEach((operand, index) =>
      state.table('ARGV').set(String(index), fromInput(operand)),
    );
    for (const [name, value] of Object.entries(run.ctx.exportedEnv ?? {}))
      state.table('ENVIRON').set(name, fromInput(run.recode(value)));
    for (const [letter, value] of list)
      if (letter !== 'f' && !streams.assign(letter === 'F' ? `FS=${value}` : value))
        throw new Error(`-v takes name=value, not '${value}'`);
    await interpreter.main().finally(() => streams.closeAll());
  },
  2,
);
