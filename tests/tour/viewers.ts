import { filesDrawer, frameTitled } from '../support/browser/files';
import { expect, test } from '../support/browser/tour';
import { pagedPdf } from '../support/samples/pdf';
import { leaseDocument, slideDeck } from '../support/samples/viewed-office';
import { ordersWorkbook } from '../support/samples/workbooks';
import { zipOf } from '../support/samples/zip';

test('files of every kind', async ({ easel, page, site, tour }) => {
  const files = filesDrawer(page);
  const photo = await page.screenshot();
  await files.open();
  await files.upload({
    'report.pdf': pagedPdf(['The harvest\nWe grew more beans than ever.', 'The accounts']),
    'lease.docx': await leaseDocument(site.url),
    'talk.pptx': await slideDeck([{ text: 'Welcome', notes: 'Smile.' }, { text: 'Questions' }]),
    'orders.xlsx': await ordersWorkbook(),
    'photo.png': photo,
    'trip.zip': await zipOf({ 'photo.png': photo, 'notes/day-1.md': '# Arrival' }),
    'damaged.pdf': '%PDF-1.7 and no more',
  });

  for (const [path, ready] of [
    ['report.pdf', files.canvas.getByText('The harvest')],
    ['lease.docx', frameTitled(page, 'Pages of lease.docx').getByText('Café rent')],
    ['talk.pptx', frameTitled(page, 'Slides of talk.pptx').getByText('Welcome')],
    ['orders.xlsx', files.canvas.getByText('Orders of March')],
    ['photo.png', page.getByRole('group', { name: 'Picture' })],
    ['trip.zip', easel.button('Extract')],
    ['damaged.pdf', files.canvas.getByText('Download it to open it')],
  ] as const) {
    await files.open();
    await files.view(path);
    await tour.look(`viewer-${path.replace('.', '-')}`, ready);
    await easel.button(/^(Close canvas|Back to chat)$/).click();
    await expect(files.canvas).toBeHidden();
  }
});
