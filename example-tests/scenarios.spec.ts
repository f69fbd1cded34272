import { scenarios } from 'sightspec/gherkin';

scenarios('../scenarios/*.feature');
