import { test } from '../support/browser/tour';

const ARTICLE = `# Tides of the north coast

The sea rises **twice a day** along the whole shore,[^moon] and fishers plan their week around [the tables](https://example.com/tides).

- [x] Measure at the quay
- [ ] Check the height $h = A \\cos \\omega t$

| Harbour | Highest | Lowest |
| --- | --: | --: |
| Whitby | 5.6 | 1.0 |
| Filey | 5.8 | 1.1 |

> Nobody should cross the causeway after dusk.

![The causeway](causeway.png)

[^moon]: The moon pulls harder than the sun.
`;

const call = (name: string, input: object) => ({ toolCalls: [{ name, arguments: input }] });

test('reviewing and exporting an article', async ({ easel, model, page, tour }) => {
  model.reply(call('open_canvas', { filename: 'tides.md', content: ARTICLE }), 'Here is a first draft.');
  await easel.ask('Write about the tides.');
  await tour.toCanvas();
  await tour.look('formatted', easel.editor.locator('.katex'));
  await easel.editor.press('ControlOrMeta+Home');
  await page.keyboard.press('Shift+End');
  await tour.look('selection-toolbar', easel.button('Bold'));
  await page.keyboard.press('ArrowRight');

  await tour.toChat();
  const edits = [
    { old_text: 'plan their week', new_text: 'arrange their week' },
    { old_text: '5.8', new_text: '5.9' },
  ];
  model.reply(
    call('edit_canvas', { edits }),
    call('add_comment', { path: 'tides.md', quote: 'after dusk', text: 'Is that so at neap tides too?' }),
    'I made two edits and left a question.',
  );
  await easel.ask('Check it.');
  await tour.toCanvas();
  await tour.look('marks', easel.button('Keep all'));
  await easel.button(/^Comments/).click();
  await tour.look('comments', page.getByRole('group', { name: 'Thread' }));
  await easel.button(/^Comments/).click();

  await easel.button('Export').click();
  await tour.look('export-document', page.getByRole('menuitem', { name: 'Word' }));
  await page.getByRole('menuitem', { name: 'Web page' }).click();
  await tour.look('export-notes', page.getByRole('region', { name: 'Export status' }).getByRole('listitem'));
});
