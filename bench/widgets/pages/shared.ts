// Every page keeps what its widgets report in `state`, which is the judge.
export const state = ((window as unknown as { state: object }).state = {});
export const set = (key) => (value) => void (state[key] = value);

export const ROLES = ['Admin', 'Editor', 'Viewer'];
export const COLOURS = ['Red', 'Green', 'Blue', 'Dark red'];
export const TOWNS = Array.from({ length: 120 }, (_, index) => `Town ${index + 1}`);
export const root = document.body.appendChild(document.createElement('main'));
root.style.cssText = 'display:grid;grid-template-columns:1fr 1fr;gap:24px;padding:24px;align-items:start';
