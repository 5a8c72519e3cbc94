/** Builds exports in the shapes that other products write. */

export const PNG_BASE64 =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
export const START = 1_720_000_000;

/** `content` is text, or a whole content object. `extra` goes into the message. */
type Node = [id: string, parent: string, role: string, content: string | object, extra?: object];

/** As in newer exports, no node lists its children. The last node is the selected one, and each is 10 seconds later. */
export function chatGptChat(id: string, nodes: Node[], fields: object = {}) {
  const mapping = nodes.map(([id, parent, role, content, extra], index) => {
    const body = typeof content === 'string' ? { content_type: 'text', parts: [content] } : content;
    const message = { id, author: { role }, create_time: START + 10 * (index + 1), content: body, ...extra };
    return [id, { id, parent, message }];
  });
  return {
    id,
    title: id,
    create_time: START,
    default_model_slug: 'gpt-4o',
    current_node: nodes.at(-1)?.[0],
    mapping: { root: { id: 'root', parent: null, message: null }, ...Object.fromEntries(mapping) },
    ...fields,
  };
}

export function shortChat(id: string, answer = 'Hello.') {
  return chatGptChat(id, [
    ['q', 'root', 'user', 'Hi'],
    ['a', 'q', 'assistant', answer],
  ]);
}

/** A call that creates or updates a canvas, and its answer, whose id is `${id}-done`. */
export function canvasCall(id: string, parent: string, action: 'create' | 'update', input: object): Node[] {
  return [
    [id, parent, 'assistant', JSON.stringify(input), { recipient: `canmore.${action}_textdoc` }],
    [`${id}-done`, id, 'tool', 'Done', { metadata: { canvas: { textdoc_id: 'doc' } } }],
  ];
}

/** It has a picture, reasoning, a canvas, and two versions of a request of which the older is selected. */
export function gardenChat() {
  const picture = { content_type: 'image_asset_pointer', asset_pointer: 'sediment://file_0a1' };
  return chatGptChat(
    'Garden',
    [
      ['hidden', 'root', 'user', { content_type: 'user_editable_context', user_profile: 'I garden.' }],
      ['q1', 'hidden', 'user', { content_type: 'multimodal_text', parts: [picture, 'Plan this bed'] }],
      ['think', 'q1', 'assistant', { content_type: 'thoughts', thoughts: [{ content: 'It is shady.' }] }],
      ...canvasCall('make', 'think', 'create', {
        name: 'Bed plan',
        type: 'document',
        content: 'Ferns\nMoss\n',
      }),
      ['a1', 'make-done', 'assistant', 'Here is a plan.'],
      ['q2', 'a1', 'user', 'Add hostas'],
      ...canvasCall('add', 'q2', 'update', { updates: [{ pattern: '(Moss)', replacement: '\\1\nHostas' }] }),
      ['a2', 'add-done', 'assistant', 'Added.'],
      ['q3', 'a1', 'user', 'Start again'],
      ...canvasCall('redo', 'q3', 'update', { updates: [{ pattern: '.*', replacement: 'Gravel\n' }] }),
      ['a3', 'redo-done', 'assistant', 'Rewritten.'],
    ],
    { current_node: 'a2', is_starred: true },
  );
}
