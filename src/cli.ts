#!/usr/bin/env node
import { run } from './cli/run.ts';

const { stdout, stderr } = process;
const { status, output, error } = run(process.argv.slice(2), process.cwd(), {
  hasColors: stdout.isTTY && stdout.hasColors(),
  showProgress(text) {
    if (!stderr.isTTY) return;
    stderr.write(text);
    stderr.clearLine(1);
    stderr.cursorTo(0);
  },
});
process.exitCode = status;
// Unlike a plain write, these do not throw when the reader of a pipe has gone, as `head` does.
if (output) console.log('%s', output);
if (error) console.error('%s', error);
