import { excerpt, oneLine } from '@ralph/core/base';
import { reviewSections } from '../report/markdown-review.js';
import { fit, list } from '../report/markdown-sections.js';
import { code, fence } from '../report/markdown-text.js';
import { page } from '../report/page/document.js';
import { html } from '../report/page/html.js';
import { cards } from '../report/page/places.js';
import { reviewSection } from '../report/page/review.js';
import { place, shortHash } from '../text/figures.js';
import { type AuditResult, describeObjection, describeVerdict, verdictOf } from './result.js';

export function auditMarkdown(result: AuditResult, all: boolean, maxCharacters = Number.POSITIVE_INFINITY): string {
  const { before, after, metrics, baseName, base, head, objections, review, warnings } = result;
  const goal = metrics.map((name) => code(name)).join(' + ') || 'The edits';
  const opening = {
    head: `## Ralph audit, ${verdictOf(result)}${before === null ? '' : `: ${before} → ${after ?? '?'}`}\n`,
    items: [`${goal} from ${code(baseName)} (${shortHash(base)}) to ${shortHash(head)}. ${describeVerdict(result)}`],
  };
  const items = objections.map((each) =>
    each.file
      ? `- ${code(place(each), 1000)} ${code(describeObjection(each), 1000)}`
      : `\n${fence(excerpt(describeObjection(each)))}\n`,
  );
  const sections = [opening, { head: '### Objections\n', items }, ...reviewSections(review, all)];
  return fit(
    sections,
    [
      list(
        'Warnings',
        warnings.map((warning) => code(warning, 400)),
      ),
    ],
    maxCharacters,
  );
}

export function auditPage(result: AuditResult): string {
  const { before, after, metrics, baseName, base, head, objections, review, warnings } = result;
  const verdict = verdictOf(result);
  const shown = objections.map((each) => ({ ...each, line: each.line ?? 0, detail: describeObjection(each) }));
  const main = html`<header>
<p class="goal">${metrics.map((name, at) => html`${at > 0 && ' + '}<code>${oneLine(name)}</code>`)}</p>
<h1>${before !== null && html`${before} <span class="arrow">→</span> ${after ?? '?'} `}<span class="status ${verdict}">${verdict}</span></h1>
<p>${describeVerdict(result)}</p>
</header>
${shown.length > 0 && html`<section><h2>Objections</h2><div class="card">${cards(shown)}</div></section>`}
${reviewSection(review, { warnings })}`;
  const footer = html`Ralph's audit of <code>${shortHash(head)}</code> against <code>${baseName}</code> (<code>${shortHash(base)}</code>).`;
  return page(
    `${before === null ? '' : `${before} → ${after ?? '?'}, `}${verdict} · audit against ${baseName}`,
    main,
    footer,
  );
}
