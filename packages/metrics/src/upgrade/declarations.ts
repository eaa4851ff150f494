// Where a project says which version of a package it wants, and which version it has.
import { join } from 'node:path';
import { isInside, MB, parseJson, readText } from '@ralph/core/base';
import * as z from 'zod';
import { foldersUp, packageAround, workspaceAround } from '../shell/packages.js';

export interface Declaration {
  /** A package.json, or the file of a workspace's catalog. */
  file: string;
  range: string;
  /** The folder of the package that depends on it. */
  dependent: string;
}

export interface Installed {
  folder: string;
  version: string;
  homepage?: string | undefined;
}

const ranges = z.record(z.string(), z.string()).catch({});
const Wants = z.object({ dependencies: ranges, devDependencies: ranges, optionalDependencies: ranges });
const About = z.object({ version: z.string(), homepage: z.string().optional().catch(undefined) });
/** Those of pnpm, Yarn and Bun. */
const CATALOGS = ['pnpm-workspace.yaml', '.yarnrc.yml', 'package.json'];

/** In the package around `cwd`, and in the members of its workspace that lie below it. */
export function declarationsOf(name: string, cwd: string): Declaration[] {
  const workspace = workspaceAround(cwd);
  const members = (workspace?.members ?? []).filter(({ folder }) => isInside(cwd, folder));
  const folders = new Set([packageAround(cwd) ?? [], members].flat().map(({ folder }) => folder));
  return [...folders].flatMap((dependent) => {
    const file = join(dependent, 'package.json');
    const wanted = Object.values(Wants.safeParse(parseJson(readText(file, MB) ?? '')).data ?? {});
    return wanted
      .flatMap((section) => Object.entries(section).filter(([key]) => key === name))
      .flatMap(([, range]) => {
        const listed = range.startsWith('catalog:') ? inCatalogs(name, workspace?.root.folder ?? dependent) : [];
        return listed.length > 0 ? listed : { file, range };
      })
      .map((place) => ({ ...place, dependent }));
  });
}

function inCatalogs(name: string, root: string): Omit<Declaration, 'dependent'>[] {
  return CATALOGS.map((each) => join(root, each)).flatMap((file) =>
    [...(readText(file, MB) ?? '').matchAll(entries(name))].flatMap(([, , range = '']) =>
      /^[\^~<>= ]*\d/.test(range) ? { file, range } : [],
    ),
  );
}

/** The same text with another range. Parsing and printing would lose its layout and its comments. */
export function withRange(text: string, name: string, from: string, to: string): string {
  return text.replace(entries(name), (whole, key: string, range: string) => (range === from ? key + to : whole));
}

/** Matches `name: range` in JSON and in YAML, and captures the key and the range. */
function entries(name: string): RegExp {
  const key = String.raw`(?:^|[\s{,])["']?${name.replaceAll('.', '\\.')}["']?\s*:[ \t]*["']?`;
  return new RegExp(String.raw`(${key})([^"'\r\n#,{}]*[^"'\s#,{}])`, 'gm');
}

/** The copy that Node would load from this folder. Under Yarn's Plug'n'Play there is none on the disk. */
export function installedFor(name: string, dependent: string): Installed | undefined {
  for (const parent of foldersUp(dependent)) {
    const folder = join(parent, 'node_modules', name);
    const about = About.safeParse(parseJson(readText(join(folder, 'package.json'), MB) ?? '')).data;
    if (about) return { folder, ...about };
  }
  return undefined;
}
