import {
  coOccur,
  framesAt,
  identityOf,
  isPossible,
  usesOf,
  type Guard,
  type Item,
  type Part,
  type Use,
  type Value,
} from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { importersAgree, maySend, type Importer } from '../../model/importers.ts';
import { ingredientsOf, sitesAt } from '../../model/lineage.ts';
import { initialiserAt } from '../../model/requests/conditions.ts';
import { toolsIn } from '../../sdks/entities.ts';
import type { Tool, ToolList } from '../../sdks/types.ts';
import { isCall } from '../../syntax/calls.ts';
import { textOf, type Place } from '../../syntax/module.ts';
import { contains, literalText, nameOf } from '../../syntax/nodes.ts';

interface Named {
  readonly name: Part;
  readonly tool: Tool;
}

interface Repeat extends Named {
  readonly earlier: Named;
}

export interface Duplicate extends Named {
  readonly first: Part;
  /** The element that brings the repeat into the innermost list that holds both. */
  readonly at: Part | Place;
}

/** The names that a list is certain to hold twice, unless another file's list already joins both. */
export function duplicatesIn(list: ToolList, file: FileAnalysis): Duplicate[] {
  const repeats = repeatsIn(list);
  if (repeats.length === 0) return [];
  const isSent = file.requests.some(({ lists }) => lists.includes(list));
  if (!isSent && isSifted(list.part.value, file)) return [];
  return repeats.flatMap((repeat) => {
    // Where a request takes tools from this list, what it makes of them decides.
    if (!isSent && file.shared(sentTools).has(identityOf(repeat.tool.part.value))) return [];
    const at = joinOf(repeat, list, file);
    return at ? [{ name: repeat.name, tool: repeat.tool, first: repeat.earlier.name, at }] : [];
  });
}

/** Keeps a list with many tools of one name, each under its own condition, from taking quadratic time. */
const MOST_RIVALS = 100;

function repeatsIn(list: ToolList): Repeat[] {
  const seen = new Map<string, Named[]>();
  const repeats: Repeat[] = [];
  for (const tool of list.tools) {
    for (const name of tool.name.present) {
      if (name.string === undefined || isUnsure(name.when, list.part.when)) continue;
      const rivals = seen.get(name.string) ?? [];
      const earlier = rivals.find((rival) => rival.tool !== tool && areTogether(rival.name, name));
      if (earlier) repeats.push({ name, tool, earlier });
      else if (rivals.length < MOST_RIVALS) seen.set(name.string, [...rivals, { name, tool }]);
    }
  }
  return repeats;
}

function areTogether(first: Part, second: Part): boolean {
  return coOccur(first.when, second.when) && isPossible([...first.when, ...second.when], second.point);
}

const LOOKS_FOR_NAME = /\.(?:has|includes|some|every|find\w*|indexOf)\(|\bin\b|\]$|\(\w*tools\b/i;

/** Whether a tool's own conditions may leave it out for the very reason that its name is taken. */
export function isUnsure(when: readonly Guard[], shared: readonly Guard[]): boolean {
  return when.some((one) => !shared.includes(one) && isSieve(one));
}

function isSieve({ kind, test }: Guard): boolean {
  if (kind === 'maybe' || kind === 'repeated') return true;
  return test !== undefined && LOOKS_FOR_NAME.test(textOf(initialiserAt(test) ?? test));
}

/** The tools that this file's requests send, and those that they are made from. */
function sentTools({ requests }: FileAnalysis): Set<Value> {
  return new Set(requests.flatMap(toolsIn).flatMap((tool) => [identityOf(tool.part.value), ...ingredientsOf(tool)]));
}

function itemOf({ part }: Tool): Item | undefined {
  for (let step: Part | undefined = part; step; step = step.holder) {
    if (step.link && 'when' in step.link) return step.link;
  }
  return undefined;
}

/** The element by which a repeat joins the earlier tool: both are traced back for as long as they came the same way. */
function joiningElementOf({ earlier, tool }: Repeat): Place | undefined {
  let [a, b] = [itemOf(earlier.tool), itemOf(tool)];
  while (a?.from && b?.from && a.via?.node === b.via?.node && a.from !== b.from) [a, b] = [a.from, b.from];
  return b && (b.via ?? b.slot);
}

/** Where to report a repeat, or nothing if another file's own lint does. */
function joinOf(repeat: Repeat, list: ToolList, file: FileAnalysis): Part | Place | undefined {
  const { name } = repeat;
  const element = joiningElementOf(repeat);
  if (!element) return name;
  if (element.module === file.module) {
    return name.value.module === file.module && contains(element.node, name.value.node) ? name : element;
  }
  const joining = { node: element.node.parent ?? element.node, module: element.module };
  const isOwned = [joining, list.part.value].some(
    (place) => place.module !== file.module && namesRepeatedAt(place, file).has(name.string),
  );
  return isOwned && !file.settings.reportImported ? undefined : name;
}

/** The names that a list of another file holds twice by itself, whatever this file passes in. */
function namesRepeatedAt(place: Place, file: FileAnalysis): Set<string | undefined> {
  return file.evaluation.frameOf(place.module).once('repeated names', place.node, () => {
    const sites = sitesAt(place).filter(() => !isSifted(place, file));
    const frames = sites.length > 0 ? framesAt(place, { anchor: file.evaluation.frameOf(place.module) }) : [];
    const entities = sites.flatMap(({ reader }) => frames.flatMap((frame) => reader.read(frame.at(place.node))));
    const repeats = entities.flatMap((entity) => (entity.kind === 'list' ? repeatsIn(entity) : []));
    return new Set(repeats.map(({ name }) => name.string));
  });
}

/** Whether a list that no request here sends as it is goes on to be filtered, or keyed by name. */
function isSifted({ node, module }: Place, file: FileAnalysis): boolean {
  if (usesOf(node, { module, evaluation: file.evaluation }).some(mayDeduplicate)) return true;
  const siftsForSending = (importer: Importer): boolean => maySend(importer) && importer.uses.some(removesRepeats);
  return module === file.module && importersAgree(file, siftsForSending);
}

const DEDUPLICATING_CALL = /uniq|dedup|distinct|keyBy|groupBy|merge/i;
const KEYING_BY_NAME = /\bMap\b|fromEntries|\.(?:set|has)\(|\.name\]\s*(?:\?\?|\|\|)?=/;

/** Most of the filters and maps in a file that sends tools have other ends, so only these count there. */
function removesRepeats(use: Use): boolean {
  let whole = use.node;
  while (whole.parent && !/(?:Statement|Declarator|Property)$/.test(whole.parent.type)) whole = whole.parent;
  return (
    mayDeduplicate(use) && /uniq|dedup|distinct|\bseen\b|findIndex|\bvalues\(/i.test(textOf({ ...use, node: whole }))
  );
}

function mayDeduplicate({ kind, node, module }: Use): boolean {
  if (kind === 'escape') {
    const isByName = isCall(node) && node.arguments.some((argument) => literalText(argument) === 'name');
    return isByName || (isCall(node) && DEDUPLICATING_CALL.test(textOf({ node: node.callee, module })));
  }
  if (kind !== 'part') return false;
  // A list that is picked from by position, or by anything but a name, holds variants, of which one is sent.
  if (node.type === 'MemberExpression' && node.computed) return true;
  if (isCall(node) && nameOf(node.callee) === 'find') return !/name/i.test(textOf({ node, module }));
  if (isCall(node) && /^(?:filter|reduce|Set)$/.test(nameOf(node.callee) ?? '')) {
    return !node.arguments.some((argument) => nameOf(argument) === 'Boolean');
  }
  const { parent } = node;
  const outer = isCall(parent) ? parent : node;
  return KEYING_BY_NAME.test(textOf({ node: outer, module }));
}
