/** Whether a form's fields have changed. One that is empty counts as one that is missing. */
export function differs<T extends object>(form: T, first: T): boolean {
  const keys = Object.keys({ ...form, ...first }) as (keyof T)[];
  return keys.some((key) => JSON.stringify(form[key] ?? '') !== JSON.stringify(first[key] ?? ''));
}
