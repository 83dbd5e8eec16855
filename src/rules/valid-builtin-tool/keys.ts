// Which keys a built-in tool has and lacks, and whether it has its fixed name.
import type { BuiltinTool } from '../../api/builtin-tools.ts';
import { isData } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { isFragment, isStandIn } from '../../model/tools/fragments.ts';
import type { Tool } from '../../sdks/types.ts';
import { nearest } from '../../util/nearest.ts';
import type { BuiltinFault } from './fields.ts';

export type BuiltinKeyFault = BuiltinFault<'foreignKey' | 'wrongName' | 'missingField' | 'missingName'>;

function foreignKeysOf({ part }: Tool, { name, fields }: BuiltinTool): string[] {
  const known = ['type', ...(name === undefined ? [] : ['name']), ...fields];
  return part.keys.filter((key) => !known.includes(key));
}

/** An object with keys of its own that no request sends, such as a row in a table of versions, is no definition. */
export function isMereRecord(tool: Tool, builtin: BuiltinTool): boolean {
  return !tool.isSentAsIs && !tool.part.value.generatedBy && foreignKeysOf(tool, builtin).length > 0;
}

export function builtinKeyFaultsOf(tool: Tool, builtin: BuiltinTool, file: FileAnalysis): BuiltinKeyFault[] {
  const { part } = tool;
  const { name, requiredFields = [], toolset } = builtin;
  const faults: BuiltinKeyFault[] = [];
  const foreign = tool.isSentAsIs ? foreignKeysOf(tool, builtin) : [];
  for (const key of foreign) {
    // A toolset is documented to refuse `strict: true`, and only that.
    const at = part.field(key).present.find((one) => isData(one) && !(toolset && key === 'strict' && one.is(false)));
    if (at) faults.push({ kind: 'foreignKey', at, name: key });
  }
  for (const at of name === undefined ? [] : tool.name.present) {
    if (at.string !== undefined && !at.is(name)) faults.push({ kind: 'wrongName', at });
  }
  const type = part.field('type').likely ?? part;
  const lacks = (key: string): boolean =>
    part.field(key).isAbsent && !isStandIn(tool, file) && !isFragment(tool, key, file);
  for (const key of requiredFields) {
    // A misspelt key is the one fault.
    if (lacks(key) && nearest(key, foreign) === undefined) {
      faults.push({ kind: 'missingField', at: type, name: key });
    }
  }
  if (name !== undefined && lacks('name')) faults.push({ kind: 'missingName', at: type });
  return faults;
}
