const escapeXml = (text) => text.replace(/[<>&"]/g, (character) => `&#${character.codePointAt(0)};`);
const print = (findings, each) => findings.map(each).join('');

/** For each format, output in the manner of its tool that reports these findings: `{ file, line, message }`. */
export const PRINTERS = {
  tsc: (all) => print(all, ({ file, line, message }) => `${file}(${line},1): error TS2322: ${message}\n  More.\n`),
  lines: (all) => print(all, ({ file, line, message }) => `${file}:${line}:1: ${message}\n`),
  eslint: (all) =>
    `${print(all, ({ file, line, message }) => `\n${file}\n  ${line}:1  error  ${message}  eqeqeq\n`)}\n✖ ${all.length} problems (${all.length} errors, 0 warnings)\n`,
  biome: (all) =>
    `${print(all, ({ file, line, message }) => `${file}:${line}:1 lint/style/useConst ━━━━\n\n  × ${message}\n\n`)}Checked 9 files in 1ms.\nFound ${all.length} errors.\n`,
  oxlint: (all) =>
    `${print(all, ({ file, line, message }) => `\n  x eslint(eqeqeq): ${message}\n   ,-[${file}:${line}:1]\n   \`----\n`)}\nFound 0 warnings and ${all.length} errors.\n`,
  sarif: (all) => {
    const results = all.map(({ file, line, message }) => ({
      ruleId: 'rule',
      message: { text: message },
      locations: [{ physicalLocation: { artifactLocation: { uri: encodeURI(file) }, region: { startLine: line } } }],
    }));
    return JSON.stringify({ runs: [{ results }] });
  },
  vitest: (all) =>
    `⎯⎯ Failed Tests ${all.length} ⎯⎯\n\n${print(all, ({ file, line, message }) => ` FAIL  ${file} > ${message}\nError: no\n ❯ ${file}:${line}:1\n\n⎯⎯⎯\n`)} Test Files  1 failed (1)\n      Tests  ${all.length} failed (${all.length})\n`,
  jest: (all) =>
    `${print(all, ({ file, line, message }) => `FAIL ${file}\n  ● ${message}\n\n    no\n\n      at f (${file}:${line}:1)\n\n`)}Test Suites: 1 failed, 1 total\nTests:       ${all.length} failed, ${all.length} total\n`,
  'node-test': (all) =>
    `TAP version 13\n${print(all, ({ file, line, message }, i) => `not ok ${i} - ${message.replace(/[\\#]/g, '\\$&')}\n  ---\n  location: '${file}:${line}:1'\n  ...\n`)}# pass 0\n# fail ${all.length}\n# cancelled 0\n`,
  junit: (all) =>
    `<testsuite failures="${all.length}">\n${print(all, ({ file, line, message }) => `<testcase file="${file}" name="${escapeXml(message)}"><failure>at ${file}:${line}:1</failure></testcase>\n`)}</testsuite>\n`,
};
