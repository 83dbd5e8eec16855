import fs from 'node:fs';
import { relativeTo } from '../../project/paths.ts';
import { Lines } from '../../syntax/lines.ts';
import type { Module, Place } from '../../syntax/module.ts';
import { getOrCreate } from '../../util/maps.ts';
import { compareTexts } from '../../util/words.ts';
import { readArguments, type Command } from '../command.ts';
import { inventoryOf, NOTHING_FOUND, type FoundTool, type Inventory } from '../inventory.ts';
import { settingsFor } from '../models.ts';
import { select } from '../selection.ts';
import { paintFor, printJson } from '../text.ts';
import { sentDefinitionOf, type SentDefinition } from './definition.ts';
import { tableOf } from './table.ts';

export const list: Command = {
  usage: '[paths...]',
  summary: 'Show the tools as Claude gets them.',
  help: `Shows the tools that are defined or offered at the paths, by default in the current folder. They are
grouped by the request or server that offers them, and zod is converted as the library would.

Options:
  --json        Print each tool with its definition, in an order that stays the same from run to run.
  --model <id>  Take a model that is chosen at run time for this Claude model.
  -h, --help    Print this text.

Exit status: 0, or 2 for wrong arguments.`,

  run(args, given, terminal) {
    const { values, positionals } = readArguments(args, {
      json: { type: 'boolean' },
      model: { type: 'string', multiple: true },
    });
    const cwd = fs.realpathSync(given);
    terminal.showProgress('Reading the project…');
    const { offers, handlers } = inventoryOf(select(positionals, cwd, settingsFor(values.model)));
    const entryOf = entriesFrom(cwd, handlers);
    if (values.json) {
      const tools = sorted(offers.flatMap((offer) => offer.tools.map(entryOf)));
      return { status: 0, output: printJson({ tools }, 2) };
    }
    const groups = offers.map((offer) => ({ ...offer, entries: sorted(offer.tools.map(entryOf)) }));
    return { status: 0, output: groups.length > 0 ? tableOf(groups, cwd, paintFor(terminal)) : NOTHING_FOUND };
  },
};

export interface Location {
  readonly file: string;
  readonly line: number;
}

export interface ListedTool extends Location, SentDefinition {
  readonly name: string | null;
  readonly library: string;
  readonly handler: Location | null;
}

function entriesFrom(cwd: string, handlers: Inventory['handlers']): (found: FoundTool) => ListedTool {
  const lines = new Map<Module, Lines>();
  const locationOf = ({ node, module }: Place): Location => ({
    file: relativeTo(cwd, module.path),
    line: getOrCreate(lines, module, () => new Lines(module.text)).lineAt(node.range[0]),
  });
  return ({ tool, file, at, id }) => {
    file.evaluation.renew();
    const { definition, unknown, tokens } = sentDefinitionOf(tool);
    // A toolset has no name, and goes by its type.
    const label = 'name' in definition ? definition.name : (tool.builtin?.toolset?.name ?? definition.type);
    const name = typeof label === 'string' ? label : null;
    const place = handlers.get(id);
    const handler = place ? locationOf(place) : null;
    return { name, ...locationOf(at), library: tool.library.name, handler, tokens, definition, unknown };
  };
}

/** A tool that is sent in two forms has an entry for each. */
function sorted(entries: readonly ListedTool[]): ListedTool[] {
  const distinct = new Map(entries.map((entry) => [JSON.stringify(entry), entry]));
  return [...distinct]
    .sort(([first, a], [second, b]) => compareTexts(a.file, b.file) || a.line - b.line || compareTexts(first, second))
    .map(([, entry]) => entry);
}
