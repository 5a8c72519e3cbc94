export type CodedError = Error & { code: string };

/** An error with one of Node's codes, such as `ERR_INVALID_ARG_TYPE`. */
export function codedError(
  code: string,
  message: string,
  kind: new (message: string) => Error = Error,
): CodedError {
  return Object.assign(new kind(message), { code });
}

export function invalidArgument(name: string, expected: string, value: unknown): CodedError {
  const received = value == null ? String(value) : `type ${typeof value}`;
  const message = `The "${name}" argument must be ${expected}. Received ${received}`;
  return codedError('ERR_INVALID_ARG_TYPE', message, TypeError);
}

/** Names something that Node has and Easel lacks, and what there is instead. */
export function unsupported(what: string, available: string[] = []): CodedError {
  const instead = available.length > 0 ? ` These are available: ${available.join(', ')}.` : '';
  return codedError('ERR_NOT_SUPPORTED', `${what} is not supported in Easel.${instead}`);
}

/** Refuses an option that would otherwise be ignored. One that is turned off asks for nothing. */
export function checkOptions<Options extends object>(
  name: string,
  options: Options | undefined | null,
  known: string[],
): Partial<Options> {
  const [unknown] = Object.entries(options ?? {}).find(([key, value]) => value && !known.includes(key)) ?? [];
  if (unknown) throw unsupported(`The option "${unknown}" of ${name}`, known);
  return options ?? {};
}

/** Promises, printers and compiled code look for these on any object. */
const PROBED = ['then', 'toJSON', '__esModule', 'inspect', 'href'];

/** Makes any member that `module` lacks fail by name. The module is also its own default export. */
export function failByName<Module extends object>(name: string, module: Module): Module {
  const guarded: Module = new Proxy(module, {
    get(target, key, receiver) {
      // A class that extends the module may look for a static member of its own.
      if (receiver !== guarded) return Reflect.get(target, key, receiver);
      if (typeof key === 'symbol' || key in target || PROBED.includes(key)) return Reflect.get(target, key);
      if (key === 'default') return receiver;
      const members = Object.keys(target).filter((each) => !each.startsWith('_'));
      throw unsupported(`${name}.${key}`, members);
    },
  });
  return guarded;
}
