// What the type rules may spend. The measures are sizes and counts, not times, so that a run can be repeated.
import { statSync } from 'node:fs';
import type { Finding } from '@ralph/core';
import type { Project } from '../typescript/projects.js';
import { isMechanical } from './rules/service.js';

/** With more findings than this, some are all but sure to be left for the model. */
const FEW_FINDINGS = 15;
const MECHANICAL_SHARE = 0.9;
/** In bytes of source. Checking a small project takes about as long as loading the compiler. */
const SIZE = { small: 250_000, large: 2_000_000 };

/**
 * A search and its verdict cost several checks of the project, and a model's call is no shorter for it. So before a
 * model the rules run only where they may spare the call, or nearly all of its work.
 */
export function worthTheWait(findings: readonly Finding[]): 'mechanical fixes' | 'all, if small' | 'nothing' {
  const mechanical = findings.filter(({ code }) => isMechanical(Number(code.slice(2))));
  if (mechanical.length >= findings.length * MECHANICAL_SHARE) return 'mechanical fixes';
  return findings.length <= FEW_FINDINGS ? 'all, if small' : 'nothing';
}

export function isSmall(projects: readonly Project[]): boolean {
  return sizeOf(projects) <= SIZE.small;
}

/** Each check of such a project takes long. It is searched once, and all that a search finds is judged together. */
export function isLarge(project: Project): boolean {
  return sizeOf([project]) > SIZE.large;
}

function sizeOf(projects: readonly Project[]): number {
  return projects
    .flatMap(({ parsed, components }) => [...parsed.fileNames, ...components])
    .reduce((sum, path) => sum + (statSync(path, { throwIfNoEntry: false })?.size ?? 0), 0);
}
