import { expect, join, PHONE, synced, test, turnOnSync } from '../support/browser/paired';
import { callTools, openCanvas } from '../support/browser/scripts';
import { gate } from '../support/servers/model-server';

test('a phone follows a reply as it streams, and stops it', async ({
  easel,
  page,
  model,
  bucket,
  newDevice,
}) => {
  const { link } = await turnOnSync(easel, bucket);
  const phone = await newDevice(PHONE);
  await join(phone, link);

  const [first, never] = [gate(), gate()];
  model.reply({ text: ['The first half, ', first, 'and the second.', never, ' Unheard.'] });
  await page.goto('./#/');
  await easel.send('Tell me slowly');
  await expect(easel.replies).toContainText('The first half,');
  await phone.page.goto(page.url());
  await expect(phone.replies).toContainText('The first half,');
  first.release();
  await expect(phone.replies).toContainText('and the second.');

  await phone.button('Stop').click();
  for (const device of [easel, phone])
    await expect(device.page.getByText('You stopped this reply.')).toBeVisible();
});

test('a phone runs a script on the computer and answers its prompt, once that is allowed', async ({
  easel,
  page,
  model,
  bucket,
  newDevice,
}) => {
  const script = 'name = input("Name: ")\nprint("Hello", name)\nopen("name.txt", "w").write(name)';
  await callTools(easel, model, openCanvas('greet.py', script));
  const conversation = page.url();
  const { link } = await turnOnSync(easel, bucket);
  const phone = await newDevice(PHONE);
  await join(phone, link);
  await phone.page.goto(conversation);
  await phone.button('Show greet.py').click();
  await expect(phone.button('Run')).toBeVisible();
  await expect(phone.button('Run on Desk')).toBeHidden();

  await page.getByRole('switch', { name: 'Allow remote runs' }).click();
  await expect(phone.page.getByText(/^Last seen/)).toBeVisible();
  await phone.button('Run on Desk').click();
  await expect(phone.page.getByText('Waiting for input on Desk')).toBeVisible();
  await page.goto(conversation);
  await expect(easel.console).toHaveText('Name:');
  await phone.page.getByRole('textbox', { name: 'Script input' }).pressSequentially('world\n');
  for (const device of [easel, phone]) {
    await expect(device.console).toContainText('Hello world');
    await expect(device.console).toContainText('Exit status 0');
  }
  await phone.button('name.txt').click();
  await expect(phone.editor).toHaveText('world');
  await synced(easel);
});

test('a phone’s answer is echoed at once and goes to its own prompt, also after a reload', async ({
  easel,
  page,
  model,
  bucket,
  newDevice,
}) => {
  await callTools(
    easel,
    model,
    openCanvas('ask.sh', 'read -p "Name: " a\nread -p "Age: " b\necho "$a is $b" | tee said.txt\nread'),
  );
  const conversation = page.url();
  const { link } = await turnOnSync(easel, bucket);
  await page.getByRole('switch', { name: 'Allow remote runs' }).click();
  const phone = await newDevice(PHONE);
  await join(phone, link);
  await phone.page.goto(conversation);
  await phone.button('Show ask.sh').click();
  await phone.button('Run on Desk').click();
  await expect(phone.console).toHaveText('Name:');

  const input = phone.page.getByRole('textbox', { name: 'Script input' });
  await phone.page.context().setOffline(true);
  await input.pressSequentially('Ada\nAda\n');
  await expect(phone.console).toHaveText('Name: Ada');
  await expect(phone.page.getByText('Sending to Desk…')).toBeVisible();
  await phone.page.context().setOffline(false);
  await expect(phone.console).toHaveText('Name: Ada Age:');

  await phone.page.reload();
  await phone.button('Show ask.sh').click();
  await expect(phone.console).toHaveText('Name: Ada Age:');
  await input.pressSequentially('36\n');
  await expect(phone.console).toContainText('Ada is 36');

  await phone.button('Stop').click();
  await phone.button('Keep files').click();
  await expect(phone.page.getByText('Kept 1 file.')).toBeVisible();
});

test('an automation is given to one device, and waits for acceptance there', async ({
  easel,
  page,
  bucket,
  newDevice,
}) => {
  const { link } = await turnOnSync(easel, bucket);
  const phone = await newDevice(PHONE);
  await join(phone, link);

  await phone.page.goto('./#/automations');
  await phone.button('New automation').first().click();
  await phone.page.getByRole('textbox', { name: 'Prompt' }).fill('Sum up the day');
  await phone.page.getByLabel('Runs on').selectOption('Desk');
  await phone.button('Save').click();
  await expect(phone.page.getByText('Runs on another device')).toBeVisible();
  await page.getByRole('link', { name: 'Show automations' }).click();
  const card = page.getByRole('listitem').filter({ hasText: 'Sum up the day' });
  await expect(card).toContainText('Waits for acceptance');
  await expect(easel.button('Run now')).toBeDisabled();
  await easel.button('Accept').click();
  await expect(card).toContainText('Next');

  await page.goto('./#/settings/consents');
  await easel.button('Revoke: Sum up the day may run on this device').click();
  await expect(page.getByText('An automation waits for your acceptance: Sum up the day')).toBeVisible();
});
