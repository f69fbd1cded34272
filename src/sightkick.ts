import { callSiteOf } from './gherkin/call-site.js';
import { declareStoredPlans } from './gherkin/stored-plans.js';

/** Declares a test for each of sightkick's stored JSON plans. The glob is relative to the calling file. */
export function sightkickPlans(glob: string): void {
  declareStoredPlans(callSiteOf(sightkickPlans), glob);
}
