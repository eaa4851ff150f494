const LABEL = /\bverify[*_]{0,2}:[*_]{0,2}\s*/gi;
const BARE_LABEL = /^[*_]{0,2}verify[*_]{0,2}:[*_]{0,2}/i;
const JOINT = /^(?:,? (?:and|then)|,) (?=`)/;

/** The commands in each ``verify: `cmd` `` of a paragraph. */
export function verifyCommands(paragraph: string): string[] {
  const commands: string[] = [];
  let position = 0;
  for (const label of paragraph.matchAll(LABEL)) {
    if (label.index < position) continue;
    position = label.index + label[0].length;
    for (let more = true; more; ) {
      const fence = /^`{1,3}/.exec(paragraph.slice(position, position + 3))?.[0];
      const end = fence ? paragraph.indexOf(fence, position + fence.length) : -1;
      if (!fence || end < 0) break;
      const lines = paragraph.slice(position + fence.length, end).split('\n');
      commands.push(lines.map((line) => line.trim()).join(' '));
      position = end + fence.length;
      const joint = JOINT.exec(paragraph.slice(position, position + 10))?.[0] ?? '';
      position += joint.length;
      more = joint !== '';
    }
  }
  return commands.filter(Boolean);
}

/** What follows the label of a paragraph that starts with `verify:`. */
export function afterVerifyLabel(paragraph: string): string | undefined {
  const label = BARE_LABEL.exec(paragraph)?.[0];
  return label && paragraph.slice(label.length).trim();
}
