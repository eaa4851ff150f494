import { type Metric, RalphError } from '@ralph/core';
import { defaultGuards } from '../../guards/index.js';

export interface TscOptions {
  /** A tsconfig or its folder, relative to the working folder. By default the nearest `tsconfig.json`. */
  project?: string;
}

export function tsc({ project }: TscOptions = {}): Metric {
  if (project !== undefined && (typeof project !== 'string' || project.trim() === '')) {
    throw new RalphError(
      'invalid-option',
      'The project of tsc() must be the path of a tsconfig, such as "tsconfig.json".',
    );
  }
  // Guards and codefix find a metric's projects by the command that would check them.
  const path = project?.replaceAll('\\', '/');
  const name = path === undefined ? 'tsc' : `tsc --project ${/^[\w./@-]+$/.test(path) ? path : `"${path}"`}`;
  return {
    name,
    commands: [name],
    guards: defaultGuards(),
    measure: async (context) =>
      (await import('./measure.js')).measure(name, project ? { ...context, project: [project] } : context),
  };
}
