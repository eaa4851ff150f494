export type Forge = 'github' | 'gitlab';

/** Where each looks for the file. It takes the first that exists. */
export const LOCATIONS: Record<Forge, readonly string[]> = {
  github: ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'],
  gitlab: ['CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'],
};

interface OwnersEntry {
  pattern: RegExp;
  owners: readonly string[];
  excludes: boolean;
}

/** `^[Name][2] @default-owner`, of which only the name is required. */
const SECTION = /^\^?\[([^\]]+)\](?:\[\s*\d*\s*\])?(\s.*)?$/;
const ENTRY = /^((?:\\.|\S)+)(.*)$/;

export function hasSections(text: string): boolean {
  return linesOf(text).some((line) => SECTION.test(line));
}

/** The last rule that matches a path decides. GitLab asks each section, and adds up their answers. */
export function parseCodeowners(text: string, forge: Forge): (path: string) => string[] {
  const sections = new Map<string, OwnersEntry[]>();
  let [section, defaults]: [string, string[]] = ['', []];
  for (const line of linesOf(text)) {
    const heading = forge === 'gitlab' ? SECTION.exec(line) : null;
    if (heading) {
      [section, defaults] = [heading[1]?.toLowerCase() ?? '', ownersIn(heading[2] ?? '')];
      continue;
    }
    const [, written = '', rest = ''] = ENTRY.exec(line) ?? [];
    const excludes = written.startsWith('!');
    // GitHub has no exclusions. It has comments at the end of a line, and GitLab reads the names in those too.
    if (excludes && forge === 'github') continue;
    // GitHub skips a line with a range as an error, so the owners of an earlier line are the ones that it asks.
    if (forge === 'github' && /(?<!\\)\[.*\]/.test(written)) continue;
    const named = ownersIn(forge === 'github' ? rest.replace(/\s#.*/, '') : rest);
    const rule = {
      pattern: patternOf(written.slice(Number(excludes)), forge),
      owners: named.length > 0 ? named : defaults,
      excludes,
    };
    sections.set(section, [...(sections.get(section) ?? []), rule]);
  }
  return (path) => {
    const owners = [...sections.values()].flatMap((rules) => {
      const matching = rules.filter(({ pattern }) => pattern.test(path));
      return matching.some((rule) => rule.excludes) ? [] : (matching.at(-1)?.owners ?? []);
    });
    return [...new Set(owners)];
  };
}

function linesOf(text: string): string[] {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('#'));
}

function ownersIn(text: string): string[] {
  return text.split(/[\s,]+/).filter((word) => word.includes('@'));
}

/** GitHub follows .gitignore, in which a name may be a folder's and a slash inside anchors. GitLab does neither. */
function patternOf(written: string, forge: Forge): RegExp {
  const isAnchored = forge === 'github' ? /\/./.test(written) : written.startsWith('/');
  const bare = written.replace(/^\/|\/$/g, '');
  const parts = /\\.|(?<=^|\/)\*\*(?:\/|$)|\*+|\[!?[^\]/\\]+\]|./gsu;
  const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const body = bare.replace(parts, (part) => {
    if (part === '**/') return '(?:.*/)?';
    if (part === '**' && forge === 'github' && bare.endsWith('/**')) return '.*';
    if (part.startsWith('*')) return '[^/]*';
    if (part === '?') return '[^/]';
    const isRange = forge === 'gitlab' && /^\[!?(?:\w|0-9|a-z|A-Z)+\]$/.test(part);
    return isRange ? part.replace('[!', '[^') : literal(part.replace(/^\\(?=.)/, ''));
  });
  const mayBeFolder = forge === 'github' && !written.endsWith('/*');
  const below = written.endsWith('/') ? (bare ? '/.+' : '.+') : mayBeFolder ? '(?:/.+)?' : '';
  return new RegExp(`^${isAnchored ? '' : '(?:.*/)?'}${body}${below}$`, 'su');
}
