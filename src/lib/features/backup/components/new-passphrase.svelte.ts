import { deriveBackupKey, type BackupKey } from '$lib/backup/encryption';

/** An optional passphrase, typed twice because a slip would lock the backup for good. */
export class NewPassphrase {
  text = $state('');
  repeated = $state('');
  error = $state<string>();

  type(fields: { text?: string; repeated?: string }): void {
    Object.assign(this, fields, { error: undefined });
  }

  validate(): boolean {
    this.error = this.text && this.text !== this.repeated ? 'The two passphrases differ.' : undefined;
    return !this.error;
  }

  async key(): Promise<BackupKey | undefined> {
    return this.text ? deriveBackupKey(this.text) : undefined;
  }
}
