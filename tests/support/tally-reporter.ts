/** Ends the output with one plain line of counts, for CI. */
export default class TallyReporter {
  onBegin(_config, suite) {
    this.suite = suite;
  }

  async onExit() {
    const count = (outcome) =>
      this.suite?.allTests().filter((test) => test.outcome() === outcome).length ?? 0;
    process.stdout.write(
      `${count('expected')} passed, ${count('unexpected')} failed, ${count('skipped')} skipped\n`,
    );
  }
}
