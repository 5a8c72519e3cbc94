import { expect, test } from 'vitest';
import { Redactor } from '$lib/domain/secrets/redaction';
import { likelySecret } from './likely-secrets';

const stored = new Redactor([{ value: 'my-own-stored-key' }]);
const reasonFor = (path: string, content: BlobPart = 'Text') =>
  likelySecret(path, new Blob([content]), stored);
// Put together here, so that no scanner takes this file for a leak.
const random = (length: number) => 'aB3dE5gH7jK9mN1pQ'.repeat(9).slice(0, length);

test.each([
  'token.json',
  'TOKEN.JSON',
  'gmail_token.pickle',
  'infra/terraform.tfstate',
  'terraform.tfstate.backup',
  'secrets/prod.yaml',
  'deploy/Credentials/aws/main.txt',
  'prod.secrets.yml',
  'serviceAccountKey.json',
  'Passwords (1).csv',
  'API keys.txt',
  'kubeconfig',
  'wp-config.php',
])('%s is a likely secret by its name', async (path) =>
  expect(await reasonFor(path)).toMatch(/^(Named|In a folder)/),
);

test.each([
  'tokenizer.py',
  'tokenizer.json',
  'design/tokens.json',
  'src/token.ts',
  'src/secrets.ts',
  'src/auth.py',
  'src/secrets/manager.go',
  'docs/passwords.md',
  'secrets.example.yaml',
  'authors.txt',
  'keyboard.json',
  'main.tf',
])('%s is not', async (path) => expect(await reasonFor(path)).toBeUndefined());

test.each([
  [`-----BEGIN OPENSSH ${'PRIVATE'} KEY-----\r\n${random(70)}`, 'Seems to hold a private key'],
  [`aws = AKIA${random(16).toUpperCase()}`, 'Seems to hold an AWS key'],
  [`ghp_${random(36)}`, 'Seems to hold a GitHub token'],
  [`client = OpenAI("sk-proj-${random(60)}")`, 'Seems to hold an API key'],
  [`postgres://app:${random(12)}@db.internal/app`, 'Seems to hold a password in an address'],
  [`DB_PASSWORD = '${random(20)}'`, 'Seems to hold a password or a key'],
  ['Use my-own-stored-key', 'Holds a key that is stored in Easel'],
  ['token = next_token_from_stream2', undefined],
  ['api_key = os.environ["OPENAI_API_KEY"]', undefined],
  ['if line == "-----BEGIN PRIVATE KEY-----":', undefined],
  ['postgres://user:password@localhost/app', undefined],
  ['class="sk-fading-circle-2-with-a-very-long-name"', undefined],
])('%s', async (text, reason) => {
  for (const encoding of ['utf8', 'utf16le'] as const)
    expect(await reasonFor('app.py', Buffer.from(text, encoding))).toBe(reason);
});

const PASSWORD = 'Sup3rS3cretPw99';

test.each([
  ['config/database.yml', `production:\n  password: ${PASSWORD}\n`],
  ['config/database.yml', 'production:\r\n  password: swordfish # Ask first\r\n'],
  ['docker-compose.yml', `- POSTGRES_PASSWORD=${PASSWORD}`],
  ['docker-compose.yml', `- "DB_PASS=${PASSWORD}"`],
  ['docker-compose.yml', `JWT_SECRET: ${PASSWORD}`],
  ['app.properties', `spring.datasource.password=${PASSWORD}`],
  ['appsettings.json', `{ "Main": "Server=x;User Id=sa;Password=${PASSWORD};" }`],
  ['settings.json', '{"user":"sa","password":"p@ss.w(rd"}'],
  ['Database.cs', `Open("Server=x;Uid=sa;Pwd=${PASSWORD};");`],
  ['db.py', `connect("host=db user=app password=${PASSWORD}")`],
  ['db.py', `password: str = "${PASSWORD}"`],
  ['db.php', `'password' => '${PASSWORD}',`],
  ['db.php', `define('DB_PASSWORD', '${PASSWORD}');`],
  ['settings.xml', `<password>${PASSWORD}</password>`],
  ['Web.config', `<add key="SmtpPassword" value="${PASSWORD}" />`],
  ['pod.yaml', `- name: DB_PASSWORD\n  value: ${PASSWORD}`],
  ['Dockerfile', `ENV DB_PASSWORD ${PASSWORD}`],
  ['dump.sh', `mysqldump --password ${PASSWORD} shop`],
  ['redis.conf', `requirepass ${PASSWORD}`],
  ['init.sql', `CREATE USER app WITH PASSWORD '${PASSWORD}';`],
  ['notes.md', `The router's password: ${PASSWORD}.`],
])('%s holds a password in %j', async (path, text) =>
  expect(await reasonFor(path, text)).toBe('Seems to hold a password or a key'),
);

test.each([
  ['user.ts', 'password: string;'],
  ['user.ts', 'const password = sha256Digest;'],
  ['user.ts', "const fields = { password: 'current-password' };"],
  ['user.ts', 'open(`Server=x;Password=${password2}`)'],
  ['login.py', 'password = input()'],
  ['login.py', 'connect(user=name, password=password2)'],
  ['docker-compose.yml', '- POSTGRES_PASSWORD=${DB_PASSWORD}'],
  ['docker-compose.yml', '- POSTGRES_PASSWORD_FILE=/run/secrets/db1'],
  ['database.yml', 'password: <%= ENV["DB_PASSWORD"] %>'],
  ['database.yml', 'password:\nhost: server1'],
  ['database.yml', 'password: your-password-1'],
  ['deploy.sh', 'PASSWORD=$S3_PASSWORD'],
  ['openapi.yaml', 'password: string'],
  ['package.json', '"generate-password": "^1.7.1-beta"'],
  ['labels.json', '"password": "Password"'],
  ['labels.yml', 'password: Wachtwoord\nold_password: ancien mot de passe'],
  ['locales/nl.json', '"password": "wachtwoord"'],
  ['messages_ja.properties', String.raw`password=\u30d1\u30b9`],
  ['README.md', 'password: whatever the server wants'],
])('%s holds none in %j', async (path, text) => expect(await reasonFor(path, text)).toBeUndefined());
