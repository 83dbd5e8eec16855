/** Past any of these, a value is unknown. */
export const LIMITS = {
  /** Expressions that are being evaluated inside each other. */
  depth: 300,
  /** Calls of a function inside each other. */
  recursion: 12,
  /** The same for a function that goes through a tree, where each level multiplies the calls. */
  treeRecursion: 2,
  /** Real tools are built within this many calls and loops. Further in, the calls of a large program multiply. */
  nearCalls: 7,
  /** For one linted file: the calls and rounds further in than that. */
  farCalls: 2000,
  /** For one linted file: expressions evaluated in calls and loops, and items copied. */
  steps: 600_000,
  /** What a loop round, a callback's run or a write costs in steps. */
  frameSteps: 10,
  /** What each further value that is asked for still gets once the file's steps are spent. */
  reserveSteps: 500,
  reserveFarCalls: 100,
  /** Past the budget by this many steps, no further write or condition is followed. */
  overdraft: 2000,
  /** Nor is a result that lies more calls and loops deep than this. */
  overdrawnDepth: 3,
  candidates: 64,
  items: 50_000,
  /** The places where one object or list is used. */
  uses: 20_000,
  /** For one linted file: the uses in long lists that are traced through calls and containers. */
  copiedUses: 100_000,
  stringLength: 1_000_000,
  /** The known stretches of a string with gaps. */
  pieces: 300,
} as const;

let depth = 0;

/** Runs one nested computation, or gives nothing when the stack is too deep for it. */
export function descend<T>(compute: () => T): T | undefined {
  if (depth >= LIMITS.depth) return undefined;
  depth += 1;
  try {
    return compute();
  } finally {
    depth -= 1;
  }
}
