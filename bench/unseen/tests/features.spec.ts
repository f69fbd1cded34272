import { test } from 'sightspec';
import { scenarios } from 'sightspec/gherkin';
import { begin, judge } from '../goals.ts';

test.beforeEach(({ page }, testInfo) => begin(page, testInfo));
test.afterEach(({ page }, testInfo) => judge(page, testInfo));

scenarios('../features/*.feature');
