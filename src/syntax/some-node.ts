import type { Module, Node } from './module.ts';
import { walk } from './walk.ts';

/** Whether any node of some code passes a test. `skip` leaves out what is inside a node. */
export function someNode(code: readonly Node[], module: Module, test: (node: Node) => boolean | 'skip'): boolean {
  let isFound = false;
  for (const root of code) {
    walk(root, module, (node) => {
      const verdict = !isFound && test(node);
      isFound ||= verdict === true;
      return !isFound && verdict !== 'skip';
    });
  }
  return isFound;
}
