import type { Case } from './cases.js';

export const steps = (...sentences) =>
  sentences.map((each) => `await agent.act(${JSON.stringify(each)});`).join(' ');

/** The steps work on the page as it is recorded, and fail with `fails` where the page has `BROKEN` true. */
export function widget(page, sentences, hits, fails?, brokenHits = []): Case {
  return {
    page: (variant) => `<h1>Form</h1><script>const BROKEN = ${variant === 'broken'}</script>${page}`,
    body: steps(...sentences, 'I should see "Form"'),
    variants: { working: { hits }, ...(fails && { broken: { hits: brokenHits, fails } }) },
  };
}
