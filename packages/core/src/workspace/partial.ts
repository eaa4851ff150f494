import { type Repository, readSettings } from './repository.js';

/** Far enough back for `git blame` and `git show` to be of use, and near enough to be quick. */
const RECENT_COMMITS = 100;

/** A partial clone fetches old files on demand. Ralph's clones share its objects but not its remote, and so cannot. */
export async function lacksHistory(repository: Repository): Promise<boolean> {
  const settings = [...(await readSettings(repository)).keys()];
  if (!settings.some((name) => /^(remote\..+\.promisor|extensions\.partialclone)$/.test(name))) return false;
  // The settings stay after everything has been fetched.
  const missing = [
    'rev-list',
    '--objects',
    '--missing=print',
    '--quiet',
    `--max-count=${RECENT_COMMITS}`,
    'HEAD',
    '--',
  ];
  return Boolean(await repository.git.maybe(missing));
}
