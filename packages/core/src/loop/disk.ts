import { MB } from '../base/limits.js';
import { plural } from '../base/text.js';
import type { DiskUse } from '../workspace/share.js';

/** Below this, nobody needs telling. */
const NOTABLE_BYTES = 10 * MB;

/** What the dependencies of a run's clones take, going by one of them. */
export function describeDiskUse({ bytes, shared }: DiskUse, clones: number, folder: string): string | undefined {
  if (bytes < NOTABLE_BYTES) return undefined;
  const size = (count: number): string => `${Math.ceil(count / MB)} MB`;
  const saving = shared > 0 ? ` (copy-on-write shares another ${size(shared * clones)})` : '';
  return (
    `This run takes up to about ${size((bytes - shared) * clones)} of disk${saving}, for ${plural(clones, 'clone')} in ${folder}. ` +
    'Reaching the target frees it, as does `ralph clean`.'
  );
}
