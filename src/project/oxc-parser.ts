import type * as Oxc from 'oxc-parser';
import { loadDependency } from '../util/load-dependency.ts';

type Parser = Pick<typeof Oxc, 'parseSync' | 'visitorKeys'>;

let parser: Parser | undefined;

/**
 * Under Yarn Plug'n'Play, an ES module that is loaded by `require()` cannot import other files, as the entry of
 * `oxc-parser` does. So this joins the three exported parts that import none, in the way that the entry joins them.
 */
export function loadParser(): Parser {
  if (!parser) {
    const native = loadDependency('oxc-parser/src-js/bindings.js') as Pick<Parser, 'parseSync'>;
    const { wrap } = loadDependency('oxc-parser/src-js/wrap.js') as { wrap: <T>(result: T) => T };
    const keys = loadDependency('oxc-parser/src-js/generated/visit/keys.js') as { default: Parser['visitorKeys'] };
    parser = { parseSync: (...args) => wrap(native.parseSync(...args)), visitorKeys: keys.default };
  }
  return parser;
}
