import type { BuiltinTool } from '../api/builtin-tools.ts';
import type { Platform } from '../api/models.ts';
import type { ExternalValue, Field, Guard, Part, ProgramPoint, Value } from '../evaluate/index.ts';
import type { Call } from '../syntax/calls.ts';
import type { Module, Node } from '../syntax/module.ts';

export type Library = 'anthropic' | 'mcp' | 'agent-sdk' | 'ai-sdk' | 'langchain' | 'bedrock';

/** A way of calling a library that fails in the library itself, before anything is sent. */
export interface Misuse {
  readonly at: Part;
  readonly on?: 'key';
  /** `root`: the schema is not one object. `choice`: the tool choice is malformed. `definition`: anything else. */
  readonly kind: 'definition' | 'root' | 'choice';
  /** Whole sentences that say what happens and what to write. */
  readonly problem: string;
  /** The key to suggest in place of that of `at`. */
  readonly rename?: string;
}

/** The call that adds one tool to a server, whose tools are never in one list. */
export interface Registration {
  /** Equal for two calls on one server. */
  readonly server: unknown;
  readonly at: ProgramPoint;
  readonly when: readonly Guard[];
}

/** How a server is handed to Claude Code. */
export interface Served {
  /** Its key in `mcpServers`, which goes into the full names of its tools. */
  readonly key: string;
  readonly server: Part;
  /** The object that holds `mcpServers`. */
  readonly options: Part;
}

/** A tool as Claude would receive it, whichever way it was written. */
export interface Tool {
  readonly kind: 'tool';
  readonly library: Library;
  /** The definition. Its other fields, such as `strict`, go by the API's names. */
  readonly part: Part;
  readonly name: Field;
  readonly description: Field;
  /** The JSON Schema that is sent. */
  readonly schema: Field;
  readonly builtin?: BuiltinTool | undefined;
  /** The API gets exactly the keys of `part`, so a missing or foreign one is a fault. */
  readonly isSentAsIs: boolean;
  /** A framework sends it through Bedrock's Converse API, whose limits then apply. */
  readonly viaConverse?: boolean;
  readonly misuses?: readonly Misuse[];
  readonly registration?: Registration;
  /** It is not known what converts its schema, so only its name and those of its parameters are. */
  readonly isPartial?: boolean;
}

/** One candidate for a list of tools. */
export interface ToolList {
  readonly kind: 'list';
  readonly part: Part;
  readonly tools: readonly Tool[];
  /** It holds no other tools than these, each with a known name. */
  readonly isComplete: boolean;
  /** Its tools are registered on a server one by one. */
  readonly isRegistered?: boolean;
  readonly served?: Served;
}

/** How a library's users write what messages speak of. */
export interface Spelling {
  /** The key of the tool choice. */
  readonly choiceKey: string;
  /** The choice that forces a call of any tool. */
  readonly anyChoice: string;
  /** Code for the choice that leaves it to the model, if that is not the API's object. */
  readonly autoChoice?: string;
  /** Completes "Add it to ...". */
  readonly betaPlace: string;
  /** Completes "so ...", where the library may fail before the API does. */
  readonly fails?: string;
}

export interface Request {
  readonly kind: 'request';
  readonly library: Library;
  /** The call that sends it. */
  readonly at: ProgramPoint;
  /** What is sent, with the keys of the Messages API. */
  readonly body: Part;
  /** A list for each candidate of `tools`, also for one that is unknown, `undefined` or no list. */
  readonly lists: readonly ToolList[];
  /** Tools may join the conversation in other ways than through `lists`. */
  readonly mayGainTools: boolean;
  /** Missing when the client is not known. */
  readonly platform: () => Platform | undefined;
  /** It goes to an address of the user's choosing, such as a proxy. */
  readonly isRedirected?: boolean;
  /** For a sender that writes the headers by hand: all its beta headers, if they are known. */
  readonly betas?: () => Set<string> | undefined;
  /** Whether the library lets a model decide, where a call is meant to be forced. */
  readonly avoidsForcing?: (modelId: string) => boolean;
  readonly misuses?: readonly Misuse[];
  readonly spelling?: Partial<Spelling>;
}

export type Entity = Tool | ToolList | Request;

/** Finds one kind of construct. */
export interface Reader {
  /** The node types that `sites` wants to see. It sees only nodes whose text holds a hint. */
  readonly on: readonly `${Node['type']}`[];
  /** The nodes worth evaluating. This is syntax only, and has to be cheap. */
  sites(node: Node, module: Module): Node | readonly Node[] | undefined;
  /** A site that is a call may turn out to be one of the project's own functions, and is then followed. */
  readonly mayBeWrapper?: boolean;
  /** A site is read once, for any caller of the function around it. */
  readonly ignoresCallers?: boolean;
  /** What a site holds in one activation. */
  read(at: ProgramPoint): readonly Entity[];
}

/** All that is particular to one library. */
export interface Sdk {
  /** Matches text in every construct that the readers find, where that holds no word `tool`. No flags apply. */
  readonly hint?: RegExp;
  /** Matches the library's import specifiers. */
  readonly packages?: RegExp;
  /** The classes whose instances are known by a parameter's type. */
  readonly classes?: readonly string[];
  readonly readers: readonly Reader[];
  /** Whether a call, judged by its spelling, leaves its arguments as they are. */
  onlyReads?(call: Call): boolean;
  /** The plain value that a step on one of the library's imports stands for. */
  resultOf?(step: ExternalValue): Value | undefined;
}
