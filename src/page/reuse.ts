// Reading a very large page takes most of a second, so the result is kept while nothing happens on it.

/** A page that is read faster than this is read anew each time. */
const SLOW = 150;
/** A change of styles alone, or of a value by a script, gives no sign, so it is kept only for so many reads' time. */
const READS_KEPT = 6;
const SIGNS = ['input', 'click', 'keydown', 'focusin', 'resize', 'load', 'transitionrun', 'animationstart'];

/** `isWatchable` is false where a change could go unnoticed, as it does in a shadow root. */
export function reused<T>(read: () => T, isWatchable: (value: T) => boolean): () => T {
  let kept: { value: T; until: number } | undefined;
  let isInSameTask = false;
  const observer = new MutationObserver(forget);
  function forget() {
    kept = undefined;
    observer.disconnect();
    for (const sign of SIGNS) removeEventListener(sign, forget, true);
  }
  // A test's clock leaves the time of events alone.
  const now = () => new Event('').timeStamp;
  return () => {
    const isFresh = kept && (isInSameTask || (now() < kept.until && observer.takeRecords().length === 0));
    // Playwright asks once for each element that a filter is applied to, all in one task.
    if (!isInSameTask) queueMicrotask(() => (isInSameTask = false));
    isInSameTask = true;
    if (kept && isFresh) return kept.value;
    const began = now();
    const value = read();
    const isDear = now() - began > SLOW && isWatchable(value);
    kept = { value, until: isDear ? now() + READS_KEPT * (now() - began) : 0 };
    if (isDear) {
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      for (const sign of SIGNS) addEventListener(sign, forget, true);
    }
    return value;
  };
}
