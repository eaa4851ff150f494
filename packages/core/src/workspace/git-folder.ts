import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { readText, remove } from '../base/files.js';
import { type Repository, readSettings } from './repository.js';

/** What every clone's `.git` is made from. */
export interface GitTemplate {
  config: string;
  packedRefs: string;
  /** The user's global ignore rules. */
  excludes: string;
}

/** Only what decides how files are read and written: no remote, no hooks, no credentials. */
const COPIED_SETTING =
  /^(core\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode)|user\.(name|email)|filter\..+)$/;

export async function readTemplate(repository: Repository): Promise<GitTemplate> {
  const [settings, refs] = await Promise.all([
    readSettings(repository),
    repository.git.text(['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/tags']),
  ]);
  const format = settings.get('extensions.objectformat');
  const entries = new Map([
    ['core.repositoryformatversion', format ? '1' : '0'],
    ...(format ? [['extensions.objectformat', format] as const] : []),
    ['core.longpaths', 'true'],
    ['gc.auto', '0'],
    ['user.name', 'Ralph'],
    ['user.email', 'ralph@localhost'],
    ['commit.gpgsign', 'false'],
    ...[...settings].filter(([name]) => COPIED_SETTING.test(name)),
  ]);
  const globalIgnore =
    settings.get('core.excludesfile')?.replace(/^~(?=\/)/, homedir()) ??
    join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore');
  return {
    config: [...entries].map(([name, value]) => configEntry(name, value)).join(''),
    packedRefs: refs && `${refs}\n`,
    excludes: readText(globalIgnore) ?? '',
  };
}

function configEntry(name: string, value: string): string {
  const [, section, subsection, key] = /^([^.]+)\.(?:(.+)\.)?([^.]+)$/.exec(name) ?? [];
  return `[${section}${subsection ? ` ${JSON.stringify(subsection)}` : ''}]\n\t${key} = ${JSON.stringify(value)}\n`;
}

/**
 * Gives `root` the `.git` that `git clone --shared` would, less remote and index, detached at `commit`. Writing these few
 * files anew is faster than one git command, and undoes whatever was done to the old ones: stashes, branches,
 * settings, locks.
 */
export function writeGitFolder(
  { commonDir }: Repository,
  template: GitTemplate,
  { root, commit, excludes }: { root: string; commit: string; excludes: string },
): void {
  const folder = join(root, '.git');
  remove(folder);
  for (const path of ['objects/info', 'refs', 'info']) mkdirSync(join(folder, path), { recursive: true });
  writeFileSync(join(folder, 'objects/info/alternates'), `${join(commonDir, 'objects').replaceAll('\\', '/')}\n`);
  writeFileSync(join(folder, 'config'), template.config);
  writeFileSync(join(folder, 'packed-refs'), template.packedRefs);
  writeFileSync(join(folder, 'info/exclude'), `${readText(join(commonDir, 'info/exclude')) ?? ''}\n${excludes}`);
  writeFileSync(join(folder, 'HEAD'), `${commit}\n`);
  if (existsSync(join(commonDir, 'shallow'))) copyFileSync(join(commonDir, 'shallow'), join(folder, 'shallow'));
}
