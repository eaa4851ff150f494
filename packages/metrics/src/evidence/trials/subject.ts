import type { Change } from '@ralph/core';
import type TS from 'typescript';
import type { Hunk } from '../../attempt/hunks.js';
import type { View } from '../../typescript/analysis/nodes.js';
import type { Changed, Script } from '../changes/changed.js';
import type { Mentions } from '../changes/mentions.js';
import type { Target } from '../changes/probes.js';

/** A file whose JavaScript changed. */
export interface ChangedFile {
  change: Change;
  /** Absolute, in the attempt. */
  path: string;
  hunks: readonly Hunk[];
  before: Script | undefined;
  after: Script;
  /** Has checked `after`. */
  view: View;
  options: TS.CompilerOptions;
  mentions: Mentions;
  subjects: Subject[];
}

/** A changed unit, with the code in it that trials have to reach. */
export interface Subject extends Changed {
  file: ChangedFile;
  targets: Target[];
}
