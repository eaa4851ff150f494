import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { isFolder, realPath } from '../base/files.js';
import { digest } from '../base/text.js';

/** What a confined command finds at a path. */
export type Mount = { path: string } & (
  | { kind: 'read' | 'write'; source?: string }
  /** A folder that starts empty. */
  | { kind: 'empty' }
  /** The folder as it is. What is written there is gone when the command ends. */
  | { kind: 'overlay' }
);

/** Bubblewrap's arguments. A deeper path overrules the folder that holds it, and of equal paths the last counts. */
export function mountArguments(mounts: readonly Mount[]): string[] {
  const depth = ({ path }: Mount): number => path.split(sep).length;
  return [...new Map(mounts.map((mount) => [mount.path, mount])).values()]
    .sort((a, b) => depth(a) - depth(b))
    .flatMap((mount) => {
      const { path } = mount;
      if (mount.kind === 'empty') return ['--tmpfs', path];
      if (mount.kind === 'overlay') return ['--overlay-src', path, '--tmp-overlay', path];
      return [mount.kind === 'read' ? '--ro-bind-try' : '--bind-try', mount.source ?? path, path];
    });
}

/** Those that exist, by their real paths: bubblewrap cannot mount on a link, and dotfile managers make many. */
export function existing(paths: readonly (string | undefined)[]): string[] {
  return paths.flatMap((path) => (path && existsSync(path) ? realPath(path) : []));
}

/** Shows a folder as empty, and a file or socket as a file with this text. The stand-in is kept in `folder`. */
export function mask(path: string, folder: string, text = ''): Mount {
  if (isFolder(path)) return { kind: 'empty', path };
  const source = join(folder, digest(text, 16));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!existsSync(source)) writeFileSync(source, text);
  return { kind: 'read', path, source };
}
