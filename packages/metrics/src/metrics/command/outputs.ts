import type { Context } from '@ralph/core';
import { excerpt, isInside } from '@ralph/core/base';
import { outputOf } from '@ralph/core/internal';
import type { CommandRun } from '../../contracts/command.js';
import type { Output } from '../../contracts/format.js';
import { workspaceAround } from '../../shell/packages.js';
import { createPlaces } from '../../shell/places.js';
import { formatOf, toolFolders } from '../../tools/index.js';
import { linesOf, sectionsOf } from './sections.js';

export interface Part extends Output {
  /** Undefined if it could come from several. */
  folder: string | undefined;
}

/** A run's output, ready for the formats. */
export interface Outputs extends Pick<Context, 'cwd' | 'root'> {
  parts: readonly Part[];
  /** The lines that the command printed, by part, even if a report is read instead. */
  printed: readonly (readonly string[])[];
  /** To show to the user and the agent. */
  excerpt: string;
  /** The folders of the packages whose script failed. */
  failed: ReadonlySet<string>;
  /** Fills, while the parts are parsed, with paths that fit several packages. */
  ambiguous: ReadonlySet<string>;
}

export function outputsOf(run: CommandRun, { cwd, root }: Context): Outputs {
  const members = workspaceAround(cwd)?.members ?? [];
  const { sections, failed } = sectionsOf(run, cwd, members);
  const used = toolFolders(run.steps);
  const ambiguous = new Set<string>();
  const onAmbiguous = (path: string): void => void ambiguous.add(path);
  const parts = sections.map(({ folder, stdout, stderr }): Part => {
    const inside = used.filter((each) => folder === undefined || isInside(folder, each));
    const folders = folder !== undefined && (inside.length === 0 || inside.includes(folder)) ? [folder] : inside;
    return {
      // A tool that runs above the workspace's packages may start others inside them.
      folder: folder ?? (folders.length === 1 && folders[0] !== cwd ? folders[0] : undefined),
      stdout: stdout.join('\n'),
      lines: stdout.concat(stderr),
      places: createPlaces({ cwd, root, folders, members, onAmbiguous }),
      calls: run.steps.filter((step) => formatOf(step) && folders.includes(step.cwd)),
    };
  });
  const output = outputOf(run.result);
  const printed = run.reports === undefined ? parts.map(({ lines }) => lines) : [linesOf(output)];
  const shown = [output, run.reports?.[0] ?? ''].map((text) => excerpt(text)).join('\n');
  return { cwd, root, parts, printed, excerpt: shown.trim(), failed, ambiguous };
}
