const NAMES =
  'Enter Tab Escape Backspace Delete Space Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight Insert Control Shift Alt Meta ControlOrMeta Back Menu';
const ALIASES = {
  return: 'Enter',
  esc: 'Escape',
  del: 'Delete',
  spacebar: 'Space',
  ctrl: 'Control',
  cmd: 'Meta',
  command: 'Meta',
  win: 'Meta',
  super: 'Meta',
  option: 'Alt',
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  uparrow: 'ArrowUp',
  downarrow: 'ArrowDown',
  leftarrow: 'ArrowLeft',
  rightarrow: 'ArrowRight',
};
const KEYS = new Map([
  ...NAMES.split(' ').map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries(ALIASES),
]);

/** "ctrl + a" as Playwright spells it, or nothing if it is not a key or a chord. */
export function toChord(text: string): string | undefined {
  const parts = text.trim().split(/\s*\+\s*(?=.)/);
  const keys = parts.map((part) => {
    if (/^f([1-9]|1[0-2])$/i.test(part)) return part.toUpperCase();
    if ([...part].length === 1) return parts.length > 1 ? part.toLowerCase() : part;
    return KEYS.get(part.toLowerCase().replace(/[\s_-]/g, ''));
  });
  return keys.every(Boolean) ? keys.join('+') : undefined;
}
