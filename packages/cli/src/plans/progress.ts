import { join } from 'node:path';
import type { Guard } from '@ralph/core';
import { LIMITS, plainText, readText } from '@ralph/core/base';

const PROGRESS = '.ralph/progress.txt';
const SHOWN_CHARACTERS = 8000;

/** The end of ralph-loop's memory file: the agent's copy, or the user's if git does not hold it. */
export function progressNotes(folder: string, home: string): string | undefined {
  const [own, users] = [folder, home].map((each) => readText(join(each, PROGRESS), LIMITS.outputBytes));
  const text = plainText(
    ((users?.length ?? 0) > (own?.length ?? 0) ? users : own)?.slice(-SHOWN_CHARACTERS) ?? '',
  ).trim();
  return text ? `From ${PROGRESS}, to which you may only append:\n\n${text}` : undefined;
}

export const progressGuard: Guard = {
  name: 'progress',
  async inspect({ changes }) {
    const lines = (text = ''): string => text.replaceAll('\r\n', '\n').trimEnd();
    const rewritten = changes.filter(
      ({ oldPath, path, before, after }) =>
        oldPath.endsWith(PROGRESS) && (path !== oldPath || !lines(after).startsWith(lines(before))),
    );
    const objections = rewritten.map(({ path }) => ({
      file: path,
      reason: 'This file is append-only.',
      instead: 'Add your lines at its end.',
    }));
    return { objections };
  },
};
