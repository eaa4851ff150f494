import { blockOrTell, forSystemShell, type Host } from './host.js';

export const gemini: Host = {
  title: 'Gemini CLI',
  file: '.gemini/settings.json',
  isShared: true,
  events: { start: 'BeforeAgent', stop: 'AfterAgent' },
  setup: {
    kind: 'settings',
    blank: {},
    takesComments: true,
    entry: (command, seconds) => ({
      hooks: [{ name: 'ralph', type: 'command', command: forSystemShell(command), timeout: seconds * 1000 }],
    }),
  },
  reply: (answer) => (answer.kind === 'send back' ? { decision: 'deny', reason: answer.reason } : blockOrTell(answer)),
  advice: 'Gemini CLI runs it from the next session on, once you trust this folder.',
};
