import { escapeRegExp } from '../core/text.js';

export const originOfUrl = (url: string) => url.split('/', 3).join('/');

/** Tests a URL against a route such as `/shelves/:id` or `/docs/**`. */
export function onRoute(route: string): (url: URL) => boolean {
  const [path = '', query] = route.split('?');
  const segments = path
    .split('/')
    .filter(Boolean)
    .map((segment) => {
      if (segment === '**') return '(?:/[^/]+)*';
      return segment === '*' || segment.startsWith(':')
        ? '/[^/]+'
        : `/${segment.split(/\*+/).map(escapeRegExp).join('[^/]*')}`;
    });
  const pattern = new RegExp(`^${segments.join('')}/*$`);
  const holds =
    (url: URL) =>
    ([key, value]: [string, string]) =>
      /^[:*]|^$/.test(value) ? url.searchParams.has(key) : url.searchParams.get(key) === value;
  return (url) => pattern.test(url.pathname) && [...new URLSearchParams(query)].every(holds(url));
}
