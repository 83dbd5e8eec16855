// A bad name that only its definition has, while the rest of the program already uses a valid spelling of it.
import { readLabels } from '../calls/dispatch/labels.ts';
import { nameUsesOf } from '../calls/dispatch/name-uses.ts';
import { spellingsOf } from '../heuristics/misspelt-names.ts';
import { looksDefined } from '../heuristics/naming-shapes.ts';
import { subjectHeldAgainst } from '../syntax/access-paths.ts';
import { nameOf } from '../syntax/nodes.ts';
import { receiversAround } from './escapes.ts';
import type { NameTrace } from './name-trace.ts';
import { isUse, type Reference, type References } from './references.ts';
import type { Definition, Survey } from './survey.ts';

/** The name that was meant, as `wind_clock` is for `'wind clock'` beside `case 'wind_clock'`. */
export function meantBy(
  name: string,
  references: References,
  survey: Survey,
  traceOf: (definition: Definition) => NameTrace,
): string | undefined {
  const definitions = survey.definitionsOf(name);
  if (!references.of(name).every(({ place }) => place && survey.defines(place))) return undefined;
  const homes = definitions.flatMap(({ origin, file }) => [origin.module.path, file.module.path]);
  const near = new Set(homes.flatMap((home) => [home, ...survey.importsOf(home)]));
  const mentions = spellingsOf(name).flatMap((spelling) => {
    const owners = survey.definitionsOf(spelling);
    if (owners.some((owner) => definitions.some((one) => mayClash(one, owner)))) return [];
    // A use that is far from this tool may be one of its namesake's.
    return references
      .of(spelling)
      .filter(({ place }) => !place || !(survey.defines(place) || looksDefined(place.node)))
      .filter(({ file }) => owners.length === 0 || near.has(file));
  });
  if (mentions.length === 0) return undefined;
  const isTakenApart = (one: Definition): boolean => traceOf(one).reliances.some(({ kind }) => kind === 'dismantled');
  // Strongest first: `case 'get_weather'` outweighs a function that is called `getWeather`.
  const kindsOfEvidence: (() => Reference[])[] = [
    () => mentions.filter(({ verdict, place }) => verdict === 'use' && place && place.node.type !== 'Identifier'),
    () => {
      const handled = namesHandledAround(definitions, survey);
      return mentions.filter((one) => handled.has(one.name));
    },
    () => mentions.filter(isUse),
    // `job.name === 'admin_reset'` is too little to go by beside `name.startsWith('admin.')`.
    () => mentions.filter((one) => mayBeLabel(one) && !definitions.some(isTakenApart)),
  ];
  for (const evidence of kindsOfEvidence) {
    const [meant, rival] = new Set(evidence().map((one) => one.name));
    if (meant !== undefined) return rival === undefined ? meant : undefined;
  }
  return undefined;
}

/** What the calls of some tools are held against, also through an imported enum or as the methods of a class. */
function namesHandledAround(definitions: readonly Definition[], survey: Survey): Set<string> {
  const receivers = new Set(definitions.flatMap(({ origin }) => receiversAround(origin.module, survey)));
  const labels = [...receivers].flatMap((one) => {
    const file = survey.analysisOf(one);
    const { evaluation } = file;
    evaluation.refill();
    return nameUsesOf(file).flatMap((use) =>
      use.kind === 'test' ? readLabels(use.test, { module: use.module, evaluation }).all : [],
    );
  });
  return new Set(labels.map(({ text }) => text));
}

/** Whether two tools may be sent together, so that they cannot share a name. */
function mayClash(one: Definition, other: Definition): boolean {
  if (one.file !== other.file) return false;
  const lists = one.file.lists.filter(({ tools }) => tools.includes(one.tool));
  return lists.length === 0 || lists.some(({ tools }) => tools.includes(other.tool));
}

/** The dispatcher of a single tool has no other cases to be known by. */
function mayBeLabel({ place }: Reference): boolean {
  const subject = place && subjectHeldAgainst(place.node);
  return subject !== undefined && nameOf(subject) === 'name';
}
