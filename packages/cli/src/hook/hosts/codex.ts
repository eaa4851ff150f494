import { blockOrTell, forSystemShell, type Host } from './host.js';

export const codex: Host = {
  title: 'Codex',
  file: '.codex/hooks.json',
  isShared: true,
  events: { start: 'UserPromptSubmit', stop: 'Stop' },
  setup: {
    kind: 'settings',
    blank: {},
    entry: (command, timeout) => ({ hooks: [{ type: 'command', command: forSystemShell(command), timeout }] }),
  },
  reply: blockOrTell,
  advice: 'Codex skips it until you trust this project, and then both entries under /hooks.',
};
