import { expect, test } from '../support/browser/tour';

const DASHBOARD = `import { useEffect } from 'react';

const FIGURES = { Orders: 1284, Customers: 312, Returns: 17 };

export default function Dashboard() {
  useEffect(() => console.log('Loaded', FIGURES), []);
  return (
    <main className="min-h-screen bg-slate-50 p-6 text-slate-900">
      <h1 className="mb-4 text-2xl font-semibold">Sales</h1>
      <div className="mb-4 grid gap-4 md:grid-cols-3">
        {Object.entries(FIGURES).map(([name, value]) => (
          <p key={name} className="rounded-xl border bg-white p-4">{name}: {value}</p>
        ))}
      </div>
      <button onClick={() => refresh()}>Refresh</button>
    </main>
  );
}`;

test('an app in the canvas', async ({ easel, model, page, pageErrors, tour }) => {
  const app = page.frameLocator('iframe[title^="Preview of"]').frameLocator('iframe');
  const call = { name: 'open_canvas', arguments: { filename: 'Dashboard.jsx', content: DASHBOARD } };
  model.reply({ toolCalls: [call] }, 'Here is your dashboard.');
  await easel.ask('Make me a dashboard');
  await tour.look('app-card', 'Here is your dashboard.');
  await tour.toCanvas();
  await tour.look('app-ready', 'is ready to run');
  await easel.button('Run page').click();
  await tour.look('app-running', app.getByText('Sales'));

  await app.getByText('Refresh').click();
  await easel.button('Desktop width').click();
  await tour.look('app-error', easel.button('Fix with agent'));
  await easel.button('Phone width').click();
  await easel.button('Full screen').click();
  await tour.look('app-full-screen', app.getByText('Sales'));
  await page.keyboard.press('Escape');

  await easel.button('Export').click();
  await page.getByRole('dialog').getByText('Dashboard.html').waitFor();
  await tour.look('app-export', 'Whoever gets the file can read these.');
  await easel.button('Cancel').click();

  await easel.button('Select element').click();
  await app.getByText('Orders').hover();
  await tour.look('app-selecting', 'Choose the part to change');
  await app.getByText('Orders').click();
  await tour.look('app-reference', 'Your next message tells the agent');
  expect(pageErrors.splice(0).join()).toContain('refresh');
});
