// The code that runs in the same process as one start of a stdio server.
import { asksAboutLaunch, definesCommand } from '../../heuristics/launch-modes.ts';
import type { ProjectView } from '../../project/view.ts';
import { givesServerHandler, isEditorExtension } from '../../sdks/mcp/stdio.ts';
import { isCall, type Call } from '../../syntax/calls.ts';
import { classMemberOf } from '../../syntax/classes.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import { textOf, type Module, type Node, type Place } from '../../syntax/module.ts';
import { contains, dottedPath, nameOf, staticKey, withWrappers } from '../../syntax/nodes.ts';
import { collectAt, offsetsOf, walk } from '../../syntax/walk.ts';
import { appendTo, getOrCreate } from '../../util/maps.ts';
import { escapeRegExp } from '../../util/regexp.ts';
import { importersOf, LoadedFiles } from './links.ts';
import { environmentIn, modeVariablesOf } from './modes.ts';
import { areExclusive, bodyAround, conditionsOf, exitAfter } from './paths.ts';
import { triggersOf, type Surroundings, type Trigger } from './triggers.ts';

/** Past these, code is not known to run. */
const LIMITS = { steps: 300_000, calls: 100, leads: 50 } as const;

/** The start itself, or a call or an import that leads to it. */
interface Lead extends Place {
  /** It is one callback among others, of which only one may be meant to run: `program.command('serve').action(serve)`. */
  readonly isChosen: boolean;
}

/** A callback of these runs as a matter of course. */
const CONTINUES = /^(?:then|catch|finally|forEach|map|Promise|setTimeout|setImmediate|nextTick|queueMicrotask)$/;

export class ServerProcess {
  readonly files: LoadedFiles;
  /** By the function or program that holds them. */
  readonly #leads = new Map<Node, Lead[]>();
  readonly #entries = new Set<string>();
  /** Whether a function or a program runs: when it is reached by calls alone, and when through a callback. */
  readonly #known = [new Map<Node, boolean>(), new Map<Node, boolean>()] as const;
  readonly #launchTests = new Map<Node, Map<string, boolean>>();
  readonly #named = new Map<string, boolean>();
  readonly #modeVariables: ReadonlySet<string>;
  #steps: number = LIMITS.steps;

  constructor(
    start: Place,
    private readonly view: ProjectView,
  ) {
    this.#findLeads(start);
    this.#modeVariables = modeVariablesOf(start);
    this.files = new LoadedFiles([...this.#entries], view);
  }

  /** Whether an editor launches it, and so no client reads its stdout. */
  get isInEditor(): boolean {
    return [...this.#leads.values()].flat().some(({ module }) => isEditorExtension(module));
  }

  runs(place: Place): boolean {
    return this.#search((visited) => this.#reaches(place, false, visited, 0));
  }

  #surroundings(findImporters: Surroundings['importersOf']): Surroundings {
    return { view: this.view, importersOf: findImporters, spend: () => (this.#steps -= 1) > 0 };
  }

  #findLeads(start: Place): void {
    const around = this.#surroundings((file, exported) => importersOf(file, exported, this.view));
    const leads: Lead[] = [{ ...start, isChosen: false }];
    for (const lead of leads) {
      const { module } = lead;
      const body = bodyAround(lead.node);
      const isNew = !this.#leads.has(body);
      appendTo(this.#leads, body, lead);
      this.#entries.add(module.path);
      if (!isNew || leads.length > LIMITS.leads) continue;
      const triggers = [...triggersOf({ node: body, module }, around)].filter((one) => leadsToStart(one, body));
      for (const trigger of triggers) this.#entries.add(trigger.module.path);
      // Of `start('stdio')` and `start('http')`, it is not known which gets past the condition.
      if (triggers.length > 1 && conditionsOf(lead).length > 0) continue;
      leads.push(...triggers.map((one) => ({ ...one, isChosen: lead.isChosen || isCallback(one) })));
    }
    for (const { module } of leads) getOrCreate(this.#leads, module.ast, () => []);
  }

  /** A search that fails has tried every way to all that it visited. One that succeeds has not. */
  #search(search: (visited: readonly Set<Node>[]) => boolean): boolean {
    const visited = [new Set<Node>(), new Set<Node>()] as const;
    if (search(visited)) return true;
    for (const index of [0, 1] as const) {
      for (const body of visited[index]) getOrCreate(this.#known[index], body, () => false);
    }
    return false;
  }

  #reaches(place: Place, viaCallback: boolean, visited: readonly Set<Node>[], depth: number): boolean {
    const { module } = place;
    const body = bodyAround(place.node);
    const leads = this.#leads.get(body);
    if (leads?.length) return leads.some((lead) => !(viaCallback && lead.isChosen) && this.#goesWith(place, lead));
    if (exitAfter(place) || conditionsOf(place).some((node) => this.#asksAboutLaunch({ node, module }))) return false;
    // The file of a lead is loaded, whoever calls that.
    if (leads) return !viaCallback;
    const known = this.#known[viaCallback ? 1 : 0];
    const seen = visited[viaCallback ? 1 : 0];
    if (known.has(body) || seen?.has(body) || depth > LIMITS.calls) return known.get(body) ?? false;
    seen?.add(body);
    const method = methodNameOf(body);
    const around = this.#surroundings((file, exported) => this.files.importersOf(file, exported));
    for (const trigger of triggersOf({ node: body, module }, around)) {
      if (isGivenTo(definesCommand, trigger)) continue;
      const isInCallback = !isGivenTo(givesServerHandler, trigger) && (viaCallback || isCallback(trigger));
      if (trigger.kind === 'held' && method !== undefined && !this.#isCalledByName(method, depth)) continue;
      if (!this.#reaches(trigger, isInCallback, visited, depth + 1)) continue;
      known.set(body, true);
      return true;
    }
    return false;
  }

  /** Whether the server uses a member of this name, on whatever object. */
  #isCalledByName(method: string, depth: number): boolean {
    return getOrCreate(this.#named, method, () => {
      this.#named.set(method, false);
      const pattern = `\\.\\s*${escapeRegExp(method)}\\b`;
      const files = this.files.matching(new RegExp(pattern));
      return this.#search((visited) =>
        files.some((file) => {
          const module = this.view.load(file);
          const accesses = module ? accessesIn(module, method, new RegExp(pattern, 'g')) : [];
          return accesses.some((access) => this.#reaches(access, false, visited, depth + 1));
        }),
      );
    });
  }

  /** Whether a node runs on a path on which a lead in the same function does. */
  #goesWith(place: Place, lead: Lead): boolean {
    const { node, module } = place;
    const exit = exitAfter(place);
    // An exit that comes after the start, in the same block, only ends a server that has run.
    const endsEarly = exit?.parent && !(contains(exit.parent, lead.node) && lead.node.range[0] < exit.range[1]);
    if (endsEarly || areExclusive(node, lead.node, module)) return false;
    const shared = conditionsOf(lead);
    const deciding = new Set(shared.flatMap((test) => namesIn({ node: test, module })));
    // `if (port) console.log(…)` is for the same case as `if (port) return serveHttp()`.
    const mayDivert = (test: Place): boolean =>
      this.#asksAboutLaunch(test) || namesIn(test).some((name) => deciding.has(name));
    return !conditionsOf(place).some((test) => !shared.includes(test) && mayDivert({ node: test, module }));
  }

  #asksAboutLaunch(test: Place): boolean {
    const byText = getOrCreate(this.#launchTests, bodyAround(test.node), () => new Map());
    const modes = this.#modeVariables;
    const readsMode = (): boolean => modes.size > 0 && environmentIn(test).some((name) => modes.has(name));
    return getOrCreate(byText, textOf(test), () => asksAboutLaunch(test) || readsMode());
  }
}

/** A file that is imported for its exports is not meant to start its server: an HTTP entry takes `createServer` from it. */
function leadsToStart({ node, kind }: Trigger, body: Node): boolean {
  if (body.type !== 'Program') {
    return kind !== 'held' || (methodNameOf(body) === undefined && node.type === 'ObjectExpression');
  }
  if (node.type === 'ImportDeclaration') return node.specifiers.length === 0;
  const { parent } = withWrappers(node);
  return parent?.type === 'ExpressionStatement' || (parent !== undefined && staticKey(parent) === 'catch');
}

function isCallback(trigger: Trigger): boolean {
  const { parent } = trigger.node;
  return trigger.kind !== 'runs' && !(isCall(parent) && CONTINUES.test(nameOf(parent.callee) ?? ''));
}

function isGivenTo(isIt: (call: Call) => boolean, { node: { parent }, kind }: Trigger): boolean {
  return kind !== 'runs' && isCall(parent) && isIt(parent);
}

function methodNameOf(body: Node): string | undefined {
  const member = body.type === 'PropertyDefinition' ? undefined : classMemberOf(body);
  const name = member && staticKey(member);
  return name === 'constructor' ? undefined : name;
}

function accessesIn(module: Module, key: string, pattern: RegExp): Place[] {
  return collectAt(module.ast, module, offsetsOf(pattern, module), (node) => {
    const isIt = node.type === 'MemberExpression' && staticKey(node) === key;
    return isIt && globalPathOf(node, module) === undefined && { node, module };
  });
}

/** The variables and members that a condition reads, as `options.port`. */
function namesIn({ node: test, module }: Place): string[] {
  const names: string[] = [];
  walk(test, module, (node) => {
    const name = dottedPath(node);
    if (name !== '' && name !== 'undefined') names.push(name);
    return name === '';
  });
  return names;
}
