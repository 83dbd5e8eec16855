#!/usr/bin/env node
import { run } from './cli/run.ts';

const { status, output } = run(process.argv.slice(2), process.cwd());
process.exitCode = status;
// Unlike a plain write, these do not throw when the reader of a pipe has gone, as `head` does.
if (status === 0) console.log('%s', output);
else console.error('%s', output);
