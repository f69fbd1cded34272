const LONGEST_CYCLE = 4;

function repeats(turns: string[], length: number, times: number): boolean {
  const recent = turns.slice(-length * times);
  return recent.length === length * times && recent.every((turn, index) => turn === recent[index % length]);
}

/** Notices the same action on the same screen, and cycles of them. */
export class StallDetector {
  private readonly turns: string[] = [];
  private readonly actions: string[] = [];

  /** Says what kind of stall this turn would complete, if any. */
  note(screen: string, action: string): string | undefined {
    this.turns.push(`${screen} ${action}`);
    this.actions.push(action);
    if (repeats(this.turns, 1, 3)) return 'the same action on the same screen';
    for (let length = 2; length <= LONGEST_CYCLE; length++) {
      // A clock makes every screen new, so actions alone count too, after more rounds.
      const varied = new Set(this.actions.slice(-length)).size > 1;
      if (repeats(this.turns, length, 2) || (varied && repeats(this.actions, length, 5)))
        return `a cycle of ${length} actions`;
    }
    return undefined;
  }
}
