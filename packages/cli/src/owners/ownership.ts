import { join } from 'node:path';
import { decodeText, isInside, pathFrom } from '@ralph/core/base';
import type { Ownership, Repository } from '@ralph/core/internal';
import { workspaceAround } from '@ralph/metrics/internal';
import { badInput } from '../base/errors.js';
import { hasSections, LOCATIONS, parseCodeowners } from './codeowners.js';

/** By the CODEOWNERS of the base, which is the one that a forge asks too. */
export function byOwner({ git }: Repository): Ownership {
  return async (base) => {
    const read = async (path: string): Promise<string | undefined> => {
      const { ok, stdout } = await git.try(['cat-file', 'blob', `${base}:${path}`]);
      return ok ? decodeText(stdout) : undefined;
    };
    const remotes = await git.text(['remote', '-v']);
    const onGitLab =
      /gitlab/i.test(remotes) || (!/github/i.test(remotes) && (await read('.gitlab-ci.yml')) !== undefined);
    const [first, second] = onGitLab ? [LOCATIONS.gitlab, LOCATIONS.github] : [LOCATIONS.github, LOCATIONS.gitlab];
    const locations = new Set([...first, ...second]);
    for (const path of locations) {
      const text = await read(path);
      if (text === undefined) continue;
      const isGitLabs = path.startsWith('.') ? path.startsWith('.gitlab/') : onGitLab || hasSections(text);
      return parseCodeowners(text, isGitLabs ? 'gitlab' : 'github');
    }
    throw badInput(
      `Your commit has no CODEOWNERS file at ${[...locations].join(', ')}. Commit one, or use --by package.`,
    );
  };
}

/** The innermost package of the workspace stands for a file's owner. */
export function byPackage({ root, cwd }: Repository): Ownership {
  const members = workspaceAround(cwd)?.members.toSorted((a, b) => b.folder.length - a.folder.length) ?? [];
  if (members.length === 0)
    throw badInput(
      'This repository has no workspace packages in a package.json or pnpm-workspace.yaml. Use --by owner.',
    );
  return async () => (path) => {
    const member = members.find(({ folder }) => isInside(folder, join(root, path)));
    return member ? [member.name ?? pathFrom(root, member.folder)] : [];
  };
}
