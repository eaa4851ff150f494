import { oneLine, plainText } from '../base/text.js';
import { readSubject } from '../history/message.js';

/** What Ralph reads from an agent's last words. None of it can make an attempt count. */
export interface Reply {
  did: string | undefined;
  next: string | undefined;
  /** Such as `DONE` or `BLOCKED`. */
  signal: string | undefined;
  /** Why the agent gave up or, as a reviewer, objects. */
  blocked: string | undefined;
  /** The places whose findings it gave up, with its reasons. */
  left: { file: string; line: number; reason: string }[];
}

const SIGNAL = /^\[\[RALPH:([A-Z]+)(?::(.*))?\]\]$/;
const LEAVE = /^\[\[RALPH:LEAVE:(.*?):(\d+)(?::(.*))?\]\]$/;
const NO_REASON = 'no reason given';
const PROSE = /\p{L}{2}\S* \S/u;
const SAYS_NOTHING = /^(\W*next\W*:|[[{<]|((all|task|it.s) )?(done|finished|completed?)\W*$)/i;
const PERMISSION =
  /--allow-|--disable-guard|\bpermission|\bprotected\b(?! (?:member|method|field|propert))|\b(?:not (?:allowed|permitted)|forbidden) to\b/i;
const PROMISE = /<promise>[^<]*<\/promise>/;

/** Whether an agent that gave up did so for want of the user's leave, which another try would lack too. */
export function asksForPermission(blocked: string): boolean {
  return PERMISSION.test(blocked);
}

/** Lines of the prompt are passed over, since some agents echo it. `subject` is that of the agent's own last commit. */
export function readReply(message: string, prompt: string, subject?: string): Reply {
  const linesOf = (text: string): string[] =>
    plainText(text)
      .split('\n')
      .map((line) => line.trim());
  const echoes = new Set(linesOf(prompt));
  const lines = linesOf(message.slice(-65_536)).filter((line) => line && !echoes.has(line));
  const last = (pattern: RegExp): string | undefined =>
    lines.map((line) => pattern.exec(line)?.[1]).findLast((found) => found !== undefined);

  const blocked = last(/^\[\[RALPH:BLOCKED:(.*)\]\]$/);
  const promised = lines.some((line) => PROMISE.test(line)) ? 'DONE' : undefined;
  const formed = [...lines, subject ?? ''].map(readSubject).findLast(Boolean);
  const prose = lines.findLast((line) => PROSE.test(line.slice(0, 200)) && !SAYS_NOTHING.test(line));
  const short = (text: string | undefined): string | undefined =>
    oneLine(text ?? '', 72).replace(/\.$/, '') || undefined;
  return {
    did: short(last(/^[*_]*summary[*_]*:[*_]*(.+)/i) ?? formed?.did ?? subject ?? prose),
    next: short(last(/^[*_]*next[*_]*:[*_]*(.+)/i) ?? formed?.next),
    signal: blocked === undefined ? (last(SIGNAL) ?? promised) : 'BLOCKED',
    blocked: blocked === undefined ? undefined : oneLine(blocked, 1000) || NO_REASON,
    left: lines.flatMap((line) => {
      const [, path, number, reason = ''] = LEAVE.exec(line) ?? [];
      const file = path?.replaceAll('\\', '/').replace(/^\.\//, '');
      return file === undefined ? [] : { file, line: Number(number), reason: oneLine(reason, 1000) || NO_REASON };
    }),
  };
}
