// Taken before `page.clock` or the app can replace them.
export const now = Date.now.bind(Date);
export const nextFrame = requestAnimationFrame.bind(window);
export const afterTask = queueMicrotask.bind(window);
