import { blockOrTell, forBash, type Host } from './host.js';

export const claude: Host = {
  title: 'Claude Code',
  file: '.claude/settings.local.json',
  isShared: false,
  events: { start: 'UserPromptSubmit', stop: 'Stop' },
  setup: {
    kind: 'settings',
    blank: {},
    entry: (command, timeout) => ({ hooks: [{ type: 'command', command: forBash(command), timeout }] }),
  },
  reply: blockOrTell,
  advice: 'It holds from the next session on.',
};
