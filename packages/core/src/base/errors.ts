/** Why a run could not start or go on. Later releases may add codes. */
export type RalphErrorCode =
  | 'invalid-option'
  | 'no-repository'
  | 'no-commit'
  | 'dirty-checkout'
  | 'branch-busy'
  | 'branch-moved'
  | 'setup-failed'
  | 'invalid-baseline'
  | 'baseline-differs'
  | 'check-fails'
  | 'agent-unavailable'
  | 'sandbox-unavailable'
  | 'hook-failed'
  | 'stored-data'
  | 'no-space'
  | 'git-failed';

/** Bad input or a broken environment. The message names the cause and the remedy. */
export class RalphError extends Error {
  override readonly name = 'RalphError';
  readonly code: RalphErrorCode;

  constructor(code: RalphErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `ENOENT`-style code of a system error. */
export function systemCode(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}

export function isFullDisk(error: unknown): boolean {
  return /ENOSPC|EDQUOT|No space left|Disk quota exceeded|Out of diskspace/i.test(messageOf(error));
}

export function isDenied(error: unknown): boolean {
  return ['EACCES', 'EPERM', 'EROFS'].some((code) => code === systemCode(error));
}

/** Adds the remedy. A full disk surfaces in many ways, from git and from Node; users get one message for all. */
export function explainSystemError(error: unknown): unknown {
  if (isDenied(error)) {
    const message = `${messageOf(error)}\nCheck who owns that path and who may use it, then run the same command again.`;
    return new RalphError('setup-failed', message, { cause: error });
  }
  if (systemCode(error) === 'EBUSY') {
    const message = `${messageOf(error)}\nAnother program has that open, perhaps one that an agent left running. End it, then run the same command again.`;
    return new RalphError('setup-failed', message, { cause: error });
  }
  if (!isFullDisk(error)) return error;
  return new RalphError(
    'no-space',
    'The disk is full. The result branch holds everything kept so far.\n' +
      'Free some space (`ralph clean` removes old clones) or point RALPH_HOME at a larger disk, then run the same command again.',
    { cause: error },
  );
}
