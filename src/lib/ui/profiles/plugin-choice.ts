/** Which plugins are switched on, in a conversation or a profile. */
export interface PluginChoice {
  has(id: string): boolean;
  set(id: string, isOn: boolean): void;
}

/** A plugin that is switched on goes last, so the tools before it keep their names. */
export function choiceOf(
  ids: readonly string[] | undefined,
  onchange: (ids: string[]) => void,
): PluginChoice {
  const on = ids ?? [];
  return {
    has: (id) => on.includes(id),
    set: (id, isOn) => onchange([...on.filter((other) => other !== id), ...(isOn ? [id] : [])]),
  };
}
