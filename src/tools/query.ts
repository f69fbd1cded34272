export interface Predicate {
  property: string;
  op: '=' | '^=' | '*=';
  value: string;
  anyCase: boolean;
}

/** A component query such as `Book[title^="dune" i] Borrow#0`. The last part is the target. */
export interface ComponentQuery {
  parts: { name: string; predicates: Predicate[] }[];
  index?: number;
}

const LONGEST_QUERY = 2000;
const NAME = /\s*(\w+)/y;
const PREDICATE = /\[\s*(\w+)\s*([\^*]?=)\s*(?:"((?:[^"\\]|\\[^])*)"|([^\s\]"]+))(\s+i)?\s*\]/y;

/** Throws a `SyntaxError` that says where the text stops making sense. */
export function parseQuery(text: string): ComponentQuery {
  if (text.length > LONGEST_QUERY)
    throw new SyntaxError(`a query may have at most ${LONGEST_QUERY} characters`);
  const query: ComponentQuery = { parts: [] };
  let at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (found) at = pattern.lastIndex;
    return found;
  };
  for (let name = take(NAME); name; name = /\s/.test(text.charAt(at)) ? take(NAME) : null) {
    const predicates: Predicate[] = [];
    for (let found = take(PREDICATE); found; found = take(PREDICATE)) {
      const [, property = '', op, quoted, bare = '', anyCase] = found;
      predicates.push({
        property,
        op: op as Predicate['op'],
        value: quoted?.replace(/\\([^])/g, '$1') ?? bare,
        anyCase: anyCase !== undefined,
      });
    }
    query.parts.push({ name: name[1] ?? '', predicates });
  }
  const index = take(/\s*#(\d{1,6})/y)?.[1];
  if (query.parts.length === 0 || text.slice(at).trim())
    throw new SyntaxError(`the query cannot be read from column ${at + 1}: ${text}`);
  return index === undefined ? query : { ...query, index: Number(index) };
}
