// What a model is told to do. Every word here is paid for on every call.

const OUTLINE =
  'The outline lists the screen, each thing with its [ref]; ^ and v mark what is above or below the view, which needs no scrolling.';

const PICKS =
  'When you pick one of several alike items, say why, so that it can be repeated on other data: row, a whole label of the item that the goal or a parameter gives; or position in its list (1 is the first, -1 the last); or a rule that is true for just that item, such as least(column("Price")), greatest(date(like(ref))), equal(column("Active"), "No") or contains(like(ref), "Bob"), joined by and(); a position then counts among those that fit. like(ref) reads that part of every item, and least(list, tests) only those that pass. To click or check every item that a rule fits, aim at one and set all.';

const CHECKS = [
  'Readings: value(label), the value beside a label or in a field; control(name); cell(rowName, header); at(ref); texts(), all text; url(); title().',
  'Lists: column(header); like(ref), that part of every item of its list; all(ref), everything of its make; rows(); errors(), the error messages shown. A reading may end with a place: row(name), section(heading) or dialog().',
  'Of a reading: number, date, colour (red, orange, yellow, green, blue, purple, grey, black, white), icon (as the outline gives it), bold, checked, disabled, error (of a field), part(a, regex). before(reading, n) is what it was n acts ago.',
  'Tests: equal, contains (whole words), includes, matches(a, regex), greater, less, atLeast, atMost, empty, present, absent, and, or, not. Also plus, minus, times, and today() in days. On lists they work row by row.',
  'Of a list: every, some, none, count, sum, min, max, nth(list, n), where(list, tests), sorted(list, "ascending"|"descending"), unique.',
].join('\n');

export const RULES = {
  checks: `With done, text is a check that proves the goal.\n${CHECKS}`,

  review: [
    'You review a check that a test will run in place of a claim. You see no screen. Its names and marks were chosen on the real page, so trust that they point at what they seem to.',
    'Look for a realistic page of that app on which the check passes and the claim is false: the check is about something else, says the opposite, leaves out a condition of the claim, or takes a broken value for a good one.',
    'Say flawed, and describe that page, only if you find one. Contrived pages do not count. Otherwise say sound.',
  ].join(' '),

  byOutline: {
    act: [
      `You operate an app to reach a goal, and do no more than it asks. ${OUTLINE}`,
      'Aim by ref; use x and y only for what has none, or for a place on a slider or canvas. Give all the actions that this screen allows, such as a whole form and its button.',
      'type replaces the text of a field; type {name} placeholders as they are. select takes any dropdown and its option. text is what to type, the option, file, URL, tab number, key (Control+a) or scroll direction.',
      PICKS,
      'Set last if these actions complete the goal; you are then not asked again. Say done if it is reached, fail if it cannot be. note is kept for your later turns.',
    ].join('\n'),
    assert: [
      `You judge a claim about a screen. Say holds only if you see proof; else fails or unsure. ${OUTLINE}`,
      "With holds, write check: an expression that is true exactly when the claim is, on any data. Use every value that the claim gives, and none of today's data. Read a date or a number as one, so that rubbish in its place fails.",
      CHECKS,
      'Examples: equal(value("Total"), sum(column("Price"))); every(equal(icon(like(9)), "check")); matches(at(4), "^[A-Z]+-\\d+$"); or(absent(at(2)), equal(at(2), 0)); absent(errors()).',
      'Only if no reading can say it, as for a drawing, give region instead: the box to keep a picture of.',
    ].join('\n'),
    locate: `You point at one element with click, by ref, or say fail if there is none. ${OUTLINE}\nFor one of several alike items, give row, position or rule, such as least(column("Price")).`,
    extract: [
      `You say where data stands on a screen. ${OUTLINE}`,
      'For each value of the schema, give its path and read, an expression that will read it on any data. For a list, the path is like items.name, and read gives a list.',
      CHECKS,
    ].join('\n'),
  },

  byPicture: {
    act: [
      'You operate an app to reach a goal, one action per turn.',
      'type replaces the text of a field; type {name} placeholders as they are.',
      'text is what to type, the option, file, URL, tab number, key (Control+a) or scroll direction.',
      'Set last if the action completes the goal. Say done once it is reached, fail if it cannot be.',
    ].join(' '),
    assert: [
      'You judge a claim about a screenshot. Say holds only if you see proof; else fails or unsure.',
      'For holds, cite evidence: text copied exactly, with its place; absent, a text that would disprove the claim;',
      'the value or state of a control; url; or, if no text proves it, the region from x,y to x2,y2.',
      'Say scroll if the proof may be further down.',
    ].join(' '),
    locate:
      'You point at one element of a screenshot with click. Say scroll if it may be further down, fail if there is none.',
    extract:
      'You read data from a screenshot. For each value of the schema, give its path (such as items.0.price), its text copied exactly, and its place.',
  },
};
