import { isUtf8 } from 'node:buffer';
import { chmodSync, lstatSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { listFolder, parseJson, readBytes, realPath, remove, writeWhole } from '@ralph/core/base';
import type { Repository } from '@ralph/core/internal';
import type { Host } from './hosts/host.js';
import { HOSTS, hostNamed } from './hosts/index.js';
import { unusable, withHooks, withoutHooks } from './settings.js';

const BOM = '\uFEFF';
const START_SECONDS = 60;
/** The last stop of a goal may take an install, the checks and trials. */
const STOP_SECONDS = 1800;

/** The paths in the hook hold only on this machine, so a new file is hidden from git where that is safe. */
export function install(repository: Repository, name: string): { isHidden: boolean; isReadable: boolean } {
  const host = hostNamed(name);
  const { file, events, setup } = host;
  const script = fileURLToPath(new URL('./ralph.js', import.meta.url));
  const command = [process.execPath, script, 'hook', '--host', name];
  const { bom, text } = read(repository, host);
  const next =
    setup.kind === 'script'
      ? setup.text(command)
      : withHooks(
          text ?? `${JSON.stringify(setup.blank, null, 2)}\n`,
          { [events.start]: setup.entry(command, START_SECONDS), [events.stop]: setup.entry(command, STOP_SECONDS) },
          file,
        );
  if (next !== text) write(join(repository.root, file), bom + next);
  const isHidden = text === undefined && !host.isShared;
  if (isHidden) setHidden(repository, host, true);
  return { isHidden, isReadable: setup.kind === 'script' || setup.takesComments || parseJson(next) !== undefined };
}

/** Says whether there was a hook. A file that holds nothing else goes too. */
export function uninstall(repository: Repository, host: Host): boolean {
  const { file, setup } = host;
  const { bom, text } = read(repository, host);
  const rest = text === undefined || setup.kind === 'script' ? undefined : withoutHooks(text, file);
  if (rest === text) return false;
  const isBlank = setup.kind === 'settings' && rest?.replace(/\s/g, '') === JSON.stringify(setup.blank);
  const path = join(repository.root, file);
  if (rest !== undefined && (!isBlank || lstatSync(path).isSymbolicLink())) write(path, bom + rest);
  else {
    remove(path);
    setHidden(repository, host, false);
    for (let folder = dirname(path); lstatSync(folder).isDirectory() && listFolder(folder).length === 0; ) {
      remove(folder);
      folder = dirname(folder);
    }
  }
  return true;
}

/** Whether any host's file seems to hold the hook. */
export function isInstalled({ root }: Repository): boolean {
  return [...HOSTS.values()].some(({ file }) => /ralph\S* hook/.test(readBytes(join(root, file))?.toString() ?? ''));
}

function read({ root }: Repository, { file }: Host): { bom: string; text: string | undefined } {
  const bytes = readBytes(join(root, file));
  if (bytes && !isUtf8(bytes)) throw unusable(file, 'it is not saved as UTF-8, which the agent needs too');
  const text = bytes?.toString();
  return text?.startsWith(BOM) ? { bom: BOM, text: text.slice(1) } : { bom: '', text };
}

/** Settings are often a link into a folder of dotfiles, and may hold keys that only their owner may read. */
function write(path: string, content: string | Uint8Array): void {
  const real = realPath(path);
  const mode = statSync(real, { throwIfNoEntry: false })?.mode;
  writeWhole(real, content);
  if (mode !== undefined) chmodSync(real, mode);
}

function setHidden({ commonDir }: Repository, { file }: Host, isHidden: boolean): void {
  const path = join(commonDir, 'info', 'exclude');
  const lines = `\n# ralph hook install\n/${file}\n`;
  const text = readBytes(path)?.toString('latin1') ?? '';
  const next = text.replace(lines, '') + (isHidden ? lines : '');
  if (next !== text) write(path, Buffer.from(next, 'latin1'));
}
