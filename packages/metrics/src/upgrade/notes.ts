// What a package says of its own changes, from the files that it ships.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, MB, plainText, readText } from '@ralph/core/base';

export interface Note {
  /** Relative to the package's folder. */
  file: string;
  text: string;
}

/** Every prompt of the run carries them. */
const MOST_CHARACTERS = 12_000;
const MOST_FILES = 4;
const DOCUMENT = /^[\w.-]+\.(?:mdx?|markdown|txt)$|^[A-Z_-]+$/;
const ON_MIGRATING = /migrat(?:e|ing|ion)|upgrad(?:e|ing)|breaking/i;
const CHANGELOG = /^(?:change-?log|changes|history|releases?|news)\b/i;
const ENTRY = /^(?=(?:#{1,3} .{0,60}?|\[?v?)\d+\.\d+\.\d)/m;
const VERSION = /\d+\.\d+\.\d+/;

/** Guides first, then the README's sections on migrating, then the changelog between the two versions. */
export function notesOf(folder: string, from: string, to: string): Note[] {
  const read = (file: string): string => plainText(readText(join(folder, file), 2 * MB) ?? '');
  const files = ['', 'docs/', 'doc/'].flatMap((inner) =>
    listFolder(join(folder, inner))
      .sort()
      .flatMap((name) => (DOCUMENT.test(name) && lstatSync(join(folder, inner, name)).isFile() ? inner + name : [])),
  );
  const named = (pattern: RegExp, pick: (text: string) => string): Note[] =>
    files.filter((file) => pattern.test(file)).map((file) => ({ file, text: pick(read(file)).trim() }));
  const namesMajor = ({ file }: Note): number => Number(file.match(/\d+/g)?.includes(to.split('.')[0] ?? '') ?? false);
  const notes = [
    ...named(ON_MIGRATING, (text) => text).sort((a, b) => namesMajor(b) - namesMajor(a)),
    ...named(/^readme\b/i, onMigrating),
    ...named(CHANGELOG, (text) => between(text, from, to)),
  ].filter(({ text }) => text !== '');
  const share = Math.floor(MOST_CHARACTERS / Math.min(notes.length, MOST_FILES));
  return notes.slice(0, MOST_FILES).map(({ file, text }) => ({
    file,
    text: text.length > share ? `${text.slice(0, share)}\n[… the file has more …]` : text,
  }));
}

function onMigrating(readme: string): string {
  const sections = readme.split(/^(?=#{1,2} )/m).flatMap((section) => {
    const isAbout = (text: string): boolean => text.startsWith('#') && ON_MIGRATING.test(text.split('\n', 1)[0] ?? '');
    return isAbout(section) ? section : section.split(/^(?=#{3,} )/m).filter(isAbout);
  });
  return sections.join('');
}

/** A changelog starts with the latest patches, so the entries that break something are moved ahead of them. */
function between(changelog: string, from: string, to: string): string {
  const versionOf = (text: string): string => VERSION.exec(text.split('\n', 1)[0] ?? '')?.[0] ?? '';
  const isAfter = (a: string, b: string): boolean =>
    versionOf(a).localeCompare(versionOf(b), 'en', { numeric: true }) > 0;
  const breaks = (entry: string): number => Number(versionOf(entry).endsWith('.0.0') || /breaking/i.test(entry));
  const entries = changelog.split(ENTRY).filter((entry) => isAfter(entry, from) && !isAfter(entry, to));
  return entries.sort((a, b) => breaks(b) - breaks(a)).join('');
}
