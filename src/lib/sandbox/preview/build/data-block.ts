/** JSON that can stand inside a `<script>` element, on one line. */
export function scriptJson(value: unknown): string {
  return JSON.stringify(value).replace(/<(?=\/script|!--)/gi, '\\u003c');
}
