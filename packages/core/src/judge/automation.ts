// Files that are run with the user's rights or a repository's secrets before anyone has read the change to them.

import { resolve } from 'node:path';
import * as z from 'zod';
import { isInside } from '../base/files.js';
import { parseJson } from '../base/text.js';
import type { ChangedFile } from '../change/change-set.js';
import type { Repository } from '../workspace/repository.js';
import { pathsOf } from '../workspace/trees.js';

const CI = [
  /^\.(github|gitea|forgejo)($|\/(workflows|actions)($|\/))/,
  /(^|\/)(\.circleci|\.buildkite|\.woodpecker|\.teamcity|\.tekton|\.gitlab\/ci|\.azure-pipelines)($|\/)/,
  /(\.gitlab-ci|(^|\/)(\.travis|\.drone|\.woodpecker|\.cirrus|\.?appveyor|bitbucket-pipelines|azure-pipelines[^/]*))\.ya?ml$/,
  /(^|\/)Jenkinsfile$/,
];
const GIT_HOOKS = [
  /(^|\/)(\.husky|\.git-?hooks|\.lefthook(-local)?|\.vite-hooks)($|\/)/,
  /(^|\/)(\.?lefthook(-local)?|\.pre-commit-config|\.?simple-git-hooks|\.overcommit|(husky|lint-staged)\.config)\.\w+$/,
  /(^|\/)\.(huskyrc|lintstagedrc)(\.\w+)?$/,
];
const AGENT_SETTINGS = [
  /(^|\/)\.(claude|codex|gemini|pi|opencode)($|\/)/,
  /(^|\/)(\.mcp|opencode|\.vscode\/mcp|\.cursor\/(mcp|hooks|cli))\.jsonc?$/,
  /^\.github\/(hooks|copilot|agents|mcp\.json)($|\/)/,
];
/** Windows and macOS find these files in any case. */
const AUTOMATION = new RegExp([...CI, ...GIT_HOOKS, ...AGENT_SETTINGS].map(({ source }) => source).join('|'), 'i');

const hookFields = z
  .object({ husky: z.unknown(), 'simple-git-hooks': z.unknown(), 'lint-staged': z.unknown() })
  .partial();

/** Whether a path from the repository's top is a CI workflow, a git hook or an agent's settings. */
export function isAutomation(path: string): boolean {
  return AUTOMATION.test(path);
}

/** Tells the changes to hooks that no file's name shows: those in `core.hooksPath`, and those in a `package.json`. */
export async function hookEdits({ git, root }: Repository): Promise<(change: ChangedFile) => boolean> {
  // Ralph turns hooks off for its own commands, so the last value is not the user's.
  const values = await git.list(['config', '--type=path', '-z', '--get-all', 'core.hooksPath']);
  const folder = resolve(root, values.at(-2) ?? '.');
  const isHook = (path: string): boolean => isInside(folder, resolve(root, path)) && !isInside(folder, root);
  const hooksIn = (text = ''): string => JSON.stringify(hookFields.safeParse(parseJson(text)).data ?? {});
  return ({ path, before, after, difference }) =>
    pathsOf([difference]).some(isHook) || (/(^|\/)package\.json$/.test(path) && hooksIn(before) !== hooksIn(after));
}
