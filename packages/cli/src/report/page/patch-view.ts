import { plural } from '@ralph/core/base';
import { parsePatch } from 'diff';
import { type Patches, REMOVED } from '../../account/patches.js';
import { shortHash } from '../../text/figures.js';
import { type PatchLine, readPatch, withVisibleControls } from '../../text/patch.js';
import { type Content, type Html, html } from './html.js';

/** Headers that only repeat the file's name. */
const REDUNDANT = /^(index |--- |\+\+\+ )/;

export function patchView(commit: string, patches: Patches): Html {
  const patch = patches.get(commit);
  if (!patch) return html`<p class="muted">${REMOVED}</p>`;
  const lines = readPatch(patch.text).filter(({ kind, text }) => kind !== 'header' || !REDUNDANT.test(text));
  const rest =
    patch.cutLines > 0 &&
    html`<p class="muted">… and ${plural(patch.cutLines, 'more line')}: <code>git show ${shortHash(commit)}</code></p>`;
  return html`${lines.length > 0 && html`<pre class="patch">${blocks(lines)}</pre>`}${rest}`;
}

/** Neighbours of one kind share an element, which keeps a long page light. */
function blocks(lines: readonly PatchLine[]): Content {
  const runs: { kind: PatchLine['kind']; texts: string[] }[] = [];
  for (const { kind, text } of lines) {
    const last = runs.at(-1);
    if (last?.kind === kind) last.texts.push(text);
    else runs.push({ kind, texts: [kind === 'file' ? fileName(text) : text] });
  }
  return runs.map(({ kind, texts }) => html`<span class="${kind}">${texts.join('\n')}</span>`);
}

function fileName(header: string): string {
  const { oldFileName = '', newFileName = '' } = parsePatch(header)[0] ?? {};
  const [from, to] = [oldFileName.slice('a/'.length), newFileName.slice('b/'.length)];
  return withVisibleControls(from === to ? to : `${from} → ${to}`);
}
