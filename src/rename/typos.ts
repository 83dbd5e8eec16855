// A bad name that only its definition has, while the rest of the program already uses a valid spelling of it.
import { spellingsOf } from '../heuristics/misspelt-names.ts';
import { looksDefined } from '../heuristics/naming-shapes.ts';
import { subjectHeldAgainst } from '../syntax/access-paths.ts';
import { nameOf } from '../syntax/nodes.ts';
import { isUse, type Reference, type References } from './references.ts';
import type { Definition, Survey } from './survey.ts';

/** The name that was meant, as `wind_clock` is for `'wind clock'` beside `case 'wind_clock'`. */
export function meantBy(name: string, references: References, survey: Survey): string | undefined {
  const definitions = survey.definitionsOf(name);
  if (!references.of(name).every(({ place }) => place && survey.defines(place))) return undefined;
  const homes = definitions.flatMap(({ origin, file }) => [origin.module.path, file.module.path]);
  const near = new Set(homes.flatMap((home) => [home, ...survey.importsOf(home)]));
  const evidence = spellingsOf(name).flatMap((spelling) => {
    const owners = survey.definitionsOf(spelling);
    if (owners.some((owner) => definitions.some((one) => mayClash(one, owner)))) return [];
    // A use that is far from this tool may be one of its namesake's.
    return references
      .of(spelling)
      .filter((one) => isEvidence(one, survey) && (owners.length === 0 || near.has(one.file)));
  });
  // `case 'get_weather'` outweighs a function that is called `getWeather`.
  const certain = evidence.filter(
    ({ verdict, place }) => verdict === 'use' && place && place.node.type !== 'Identifier',
  );
  const [meant, rival] = new Set((certain.length > 0 ? certain : evidence).map((one) => one.name));
  return rival === undefined ? meant : undefined;
}

/** Whether two tools may be sent together, so that they cannot share a name. */
function mayClash(one: Definition, other: Definition): boolean {
  if (one.file !== other.file) return false;
  const lists = one.file.lists.filter(({ tools }) => tools.includes(one.tool));
  return lists.length === 0 || lists.some(({ tools }) => tools.includes(other.tool));
}

/** A use, or a label that may be one: the dispatcher of a single tool has no other cases to be known by. */
function isEvidence(reference: Reference, survey: Survey): boolean {
  const { place } = reference;
  if (place && (survey.defines(place) || looksDefined(place.node))) return false;
  const subject = place && subjectHeldAgainst(place.node);
  return isUse(reference) || (subject !== undefined && nameOf(subject) === 'name');
}
