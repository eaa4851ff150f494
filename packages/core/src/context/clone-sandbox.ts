import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cliLogins } from '../agents/cli/cli-agent.js';
import { isFolder, isInside, readableEntries } from '../base/files.js';
import { keyStores, npmrcWithoutSpareLogins, registryLogins, userNpmrc } from '../process/key-stores.js';
import type { Bubblewrap, Sandbox } from '../process/sandbox.js';
import type { Clone } from '../workspace/clone.js';
import { findCarried } from '../workspace/dependencies.js';
import { ralphHome } from '../workspace/home.js';
import type { Repository } from '../workspace/repository.js';

const ENV_FILE = /(^|\/)(\.env([._-][^/]*)?|[^/]+\.env|\.envrc|\.dev\.vars[^/]*|\.npmrc)$/;

/** The sandbox of a clone. Only an install gets every login to a registry. */
export type SandboxOf = (clone: Clone, isInstall: boolean) => Sandbox;

export async function openSandboxes(
  bubblewrap: Bubblewrap,
  repository: Repository,
  carry: readonly string[],
): Promise<SandboxOf> {
  const { root, commonDir } = repository;
  const hidden = [
    ...keyStores(),
    ...cliLogins(),
    ...(await envFiles(repository, carry)),
    // It may hold the token of a remote. A clone has a config of its own.
    join(commonDir, 'config'),
    // Other repositories' clones hold the files that were carried there.
    join(ralphHome(), 'clones'),
  ];
  return (clone, isInstall) => ({
    bubblewrap,
    folder: clone.home,
    writable: [clone.root, clone.scratch, clone.outputs],
    readable: [root, commonDir, dirname(clone.home)],
    hidden: [...hidden, cliStates(clone), ...(isInstall ? [] : registryLogins())],
    rewritten: isInstall ? {} : { [userNpmrc()]: npmrcWithoutSpareLogins(root) },
  });
}

/** Holds the copies of a CLI's state, with its login, for all clones of a run. */
export function cliStates({ home }: Pick<Clone, 'home'>): string {
  const folder = join(dirname(home), 'cli-state');
  // It must exist to be hidden from a command that starts before the first call.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** The checkout's env files that git does not track and the user did not carry. */
async function envFiles(repository: Repository, carry: readonly string[]): Promise<string[]> {
  const { git, root } = repository;
  const [untracked, carried] = await Promise.all([
    git.list(['ls-files', '--others', '--directory', '-z']),
    findCarried(repository, carry),
  ]);
  const filesIn = (folder: string): string[] => readableEntries(join(root, folder)).map(({ name }) => folder + name);
  return untracked
    .flatMap((path) => (path.endsWith('/') ? filesIn(path) : path))
    .filter((path) => ENV_FILE.test(path) && !carried.some((other) => isInside(other, path)))
    .map((path) => join(root, path))
    .filter((path) => !isFolder(path));
}
