import { hasColour, isLogObeyed, type Line, printLines, type Style } from './terminal.js';

export interface PatchLine {
  kind: 'file' | 'header' | 'hunk' | 'added' | 'removed' | 'context';
  text: string;
}

const STYLES: Record<PatchLine['kind'], Style | undefined> = {
  file: 'bold',
  header: 'bold',
  hunk: 'cyan',
  added: 'green',
  removed: 'red',
  context: undefined,
};

/** A pipe gets git's own bytes, so that `git apply` takes them. A terminal and a CI log get text. */
export function printPatch(patch: Buffer): void {
  const { stdout } = process;
  if (!stdout.isTTY && !hasColour(stdout) && !isLogObeyed()) return void stdout.write(patch);
  printLines(
    readPatch(patch.toString()).map(({ kind, text }): Line => {
      const style = STYLES[kind];
      return [style ? [style, text] : text];
    }),
  );
}

/** Sorts lines for colouring. It parses nothing, so it also takes a patch that was cut short. */
export function readPatch(patch: string): PatchLine[] {
  let inHeader = false;
  return (patch ? withVisibleControls(patch).replace(/\n$/, '').split('\n') : []).map((text) => {
    const isFile = text.startsWith('diff --git ');
    const isHunk = text.startsWith('@@');
    inHeader = isFile || (inHeader && !isHunk);
    if (inHeader) return { kind: isFile ? 'file' : 'header', text };
    return { kind: isHunk ? 'hunk' : text[0] === '+' ? 'added' : text[0] === '-' ? 'removed' : 'context', text };
  });
}

/** Control characters can hide code from a reviewer, so in a patch they are spelled out rather than dropped. */
export function withVisibleControls(patch: string): string {
  return patch
    .replaceAll('\r\n', '\n')
    .replace(
      /[^\P{Cc}\n\t]|[\u2028-\u202e\u2066-\u2069]/gu,
      (char) => `<U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
    );
}
