// A value that the repository already holds is no key, whatever it looks like: a fixture, or a default for local work.
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { readText, writeWhole } from '../base/files.js';
import { MB } from '../base/limits.js';
import { formsOf, keysOf, knownKeys, REDACTED, rememberKeys } from '../process/secrets.js';
import type { Repository } from './repository.js';

const ENV_FILE = /(^|[/._-])(env|envrc|vars|npmrc|secrets?|credentials)([._-][^/]*)?$/i;
const SOURCE_FILE = /\.([cm]?[jt]sx?|py[ci]?|rb|go|rs|map)$/i;

/** Whether any file of a commit or tree holds this line of text. It is kept out of the arguments, which others can see. */
export async function isCommitted({ git }: Repository, revision: string, text: string): Promise<boolean> {
  return (await git.try(['grep', '--quiet', '--fixed-strings', '-f', '-', revision, '--'], `${text}\n`)).ok;
}

/** The spellings of known keys that stand in a text, each within one line. */
export function knownKeysIn(text: string): string[] {
  return knownKeys()
    .flatMap(formsOf)
    .filter((form) => !form.includes('\n') && text.includes(form));
}

/** For a text that an agent gets. It needs the rest as it is, so nothing is hidden by its shape alone. */
export async function withoutKeys(repository: Repository, text: string): Promise<string> {
  let rest = text;
  for (const key of knownKeysIn(text).sort((a, b) => b.length - a.length))
    if (!(await isCommitted(repository, 'HEAD', key))) rest = rest.replaceAll(key, REDACTED);
  return rest;
}

/** Makes the keys in carried files known, and notes the files for later commands. `carried` may name folders. */
export async function noteCarried(repository: Repository, carried: readonly string[]): Promise<void> {
  if (carried.length === 0) return;
  const tops = new Set(carried.map((path) => path.replace(/\/.*/, '')));
  const listing = ['ls-files', '--others', '--exclude=node_modules/', '--exclude=site-packages/', '-z', '--', ...tops];
  const within = (await repository.git.list(listing)).filter(
    (path) => ENV_FILE.test(path) && carried.some((folder) => path.startsWith(`${folder}/`)),
  );
  const files = [...carried, ...within].filter((path) => !SOURCE_FILE.test(path) && valuesIn(repository, path).length);
  const noted = notedFiles(repository);
  if (files.every((path) => noted.includes(path))) return;
  writeWhole(listPath(repository), [...new Set([...noted, ...files])].join('\0'));
  await recallKeys(repository);
}

/** Makes the keys in the files that earlier runs carried known, since `report` and `diff` show those runs' attempts. */
export async function recallKeys(repository: Repository): Promise<void> {
  const known = knownKeys();
  for (const value of new Set(notedFiles(repository).flatMap((path) => valuesIn(repository, path)))) {
    // JSON's spelling is a single line, and a key of many lines is seldom committed in it.
    const line = value.includes('\n') ? JSON.stringify(value) : value;
    if (!known.includes(value) && !(await isCommitted(repository, 'HEAD', line))) rememberKeys([value]);
  }
}

function valuesIn({ root }: Repository, path: string): string[] {
  const text = readText(join(root, path), MB) ?? '';
  return Object.entries(parseEnv(text)).flatMap(([name, value]) => keysOf(name, value));
}

function notedFiles(repository: Repository): string[] {
  return readText(listPath(repository))?.split('\0') ?? [];
}

function listPath({ store }: Repository): string {
  return join(store, 'env-files');
}
