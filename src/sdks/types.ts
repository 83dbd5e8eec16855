import type { BuiltinTool } from '../api/builtin-tools.ts';
import type { ExternalValue, Field, Guard, Part, ProgramPoint, Slot, UnknownValue, Value } from '../evaluate/index.ts';
import type { Call } from '../syntax/calls.ts';
import type { Module, Node, Place } from '../syntax/module.ts';
import type { Request } from './requests.ts';

export interface ToolHelpers {
  readonly packages: RegExp;
  /** The functions and classes, as those packages export them. */
  readonly names: readonly string[];
}

/** What a library can do. The layers above ask this, and never which library it is. */
export interface Library {
  /** As the `list` command gives it. */
  readonly name: string;
  /** The program writes the API's own body, with its messages and results. */
  readonly sendsAsWritten?: boolean;
  /** Its tools may have the API's optional fields, such as `strict`, `allowed_callers` and `cache_control`. */
  readonly hasApiFields?: boolean;
  /** It sends each key of a tool, though the tool is none of the Messages API. */
  readonly sendsAllKeys?: boolean;
  /** Its tools go into an MCP listing, and so fall under the setting `mcp`. */
  readonly isMcp?: boolean;
  /** Its handlers give MCP's results, with `content` and `isError`. */
  readonly hasMcpResults?: boolean;
  /** The program chooses by a call's name what to run, unless a tool carries its handler. */
  readonly needsDispatcher?: boolean;
  /** How its replies hold calls, if not as the API or MCP has them. */
  readonly callFormat?: 'openai';
  /** Who relies on a tool's name outside the program. Completes "... the tool by this name today". */
  readonly outsideUse?: string;
  /** Claude gets tools besides those of the program. */
  readonly addsOwnTools?: boolean;
  /** It merges the branches of a combinator at the root of a schema. */
  readonly flattensRoot?: boolean;
  /** It takes JSON Schema of an object. No source says that the limits on names and combinators at the root hold too. */
  readonly hasOwnSchemaLimits?: boolean;
  /** It leaves out the cache breakpoints that are past the limit. */
  readonly dropsBreakpoints?: boolean;
  /** It sends through Bedrock's Converse API, whose limits then apply. */
  readonly isConverse?: boolean;
  /** What makes the tools that it takes. */
  readonly helpers?: ToolHelpers;
  /** The strings in a request's options that have to be names of its tools, and the names that there are. */
  toolReferencesOf?(request: Request): ToolReferences | undefined;
  /** What a fault leads to, where that is not a rejected request. Completes "so ...". */
  readonly failure?: string;
  readonly combinatorFailure?: string;
  /** What a name that a server has twice leads to, unless the server throws. Completes "so ...". */
  readonly onDuplicate?: string;
}

/**
 * - `claude`: a request to Claude, or an MCP listing.
 * - `rewritten`: the same, but code of the project changes the tools on the way in a manner that is not followed.
 * - `elsewhere`: another provider.
 */
export type Destination = 'claude' | 'rewritten' | 'elsewhere';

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

export interface ServerIdentity {
  /** Equal for two calls on one server. */
  readonly server: unknown;
  /** The server, if only the callers of a function can tell which it is. */
  readonly unknownServer?: UnknownValue | undefined;
  /** Its `new`, if that is known. Unlike `server`, this can be compared between files' models. */
  readonly creation?: Place | undefined;
}

/** The call that adds one tool to a server, whose tools are never in one list. */
export interface Registration extends ServerIdentity {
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

export interface ToolReferences {
  readonly references: readonly Part[];
  readonly names: readonly string[];
}

/** The function that a library calls with a tool's input as its first argument. */
export interface Callback {
  readonly function: Slot;
  /** The schema as it is written, if the library parses the input with it first. */
  readonly parser?: Slot | undefined;
  readonly self?: Slot | undefined;
  /** The tool's other functions that get the input, and the keys under which their first argument has it. */
  readonly hooks?: readonly { readonly function: Slot; readonly under: readonly string[] }[];
  /** The project's own code calls it, so it is not known which argument is the input. */
  readonly isPresumed?: boolean;
}

/**
 * - `result`: the protocol's own result.
 * - `block`, `text`: its one block of content, or the text of that.
 * - `data`: its structured content.
 * - `refused`: nothing that can be sent.
 */
export type Returned = 'result' | 'block' | 'text' | 'data' | 'refused';

/** How a tool's results reach an MCP client. */
export interface Output {
  /** The JSON Schema that is published for its `outputSchema`, and what keeps that from being published. */
  read(): { readonly schema: Field; readonly misuses: readonly Misuse[] };
  /** What the library takes a returned value for. Missing if unknown code stands between the handler and the client. */
  readonly kindOf?: ((returned: Part) => Returned | undefined) | undefined;
  /** What is sent is the result of a parse with the output schema, which drops keys and fills in defaults. */
  readonly parses?: boolean;
  /** The server is of the protocol's versions in which structured content is an object, and is checked in errors too. */
  readonly needsObjects: boolean;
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
  /** The key that its definition has the schema under. */
  readonly schemaKey: string;
  readonly builtin?: BuiltinTool | undefined;
  /** Set if its site sends it. That of a tool in a list is the list's. */
  readonly destination?: Destination;
  /** Nothing but its keys says that it is a tool. */
  readonly isKnownByShape?: boolean;
  /** The API gets exactly the keys of `part`, so a missing or foreign one is a fault. */
  readonly isSentAsIs: boolean;
  /** A framework sends it through Bedrock's Converse API, whose limits then apply. */
  readonly viaConverse?: boolean;
  readonly misuses?: readonly Misuse[];
  readonly registration?: Registration | undefined;
  readonly callback?: Callback | undefined;
  /** Set if it is seen to be served over MCP. */
  readonly output?: Output | undefined;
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
  /** What its sender makes of an item. */
  readonly read?: (item: Part) => Tool | undefined;
  /** Its tools are registered on a server one by one. */
  readonly isRegistered?: boolean;
  readonly served?: Served;
  /** Set if its site sends it. The lists of a request go to Claude. */
  readonly destination?: Destination;
  /** It goes elsewhere by a call of that provider's SDK, and has not merely its form, which adapters may convert. */
  readonly isSeenSent?: boolean;
  /** If its entries are sent as they are: the key that they have their schema under. */
  readonly schemaKey?: string | undefined;
  /** The server that publishes it in place of the tools that are registered there. */
  readonly replacesListing?: ServerIdentity | undefined;
}

export type Entity = Tool | ToolList | Request;

/** Finds one kind of construct. */
export interface Reader {
  /** The node types that `sites` wants to see. It sees only nodes whose text holds a hint. */
  readonly on: readonly `${Node['type']}`[];
  /** The nodes worth evaluating. This is syntax only, and has to be cheap. */
  sites(node: Node, module: Module): Node | readonly Node[] | undefined;

  /** A site is read once, for any caller of the function around it. */
  readonly ignoresCallers?: boolean;
  /** What a site holds in one activation. */
  read(at: ProgramPoint): readonly Entity[];
}

/** An expression or a binding by which tool calls enter a program. */
export interface Mark extends Place {
  /**
   * - `reply`: Claude's reply.
   * - `call`: it holds calls and nothing else.
   * - `block`: it is tested for being a call, so it may be something else too.
   * - `request`: an MCP request.
   * - `handler`: a function whose first argument is such a request.
   */
  readonly kind: 'reply' | 'call' | 'block' | 'request' | 'handler';
  /** Other models answer in this format too, so the mark counts only beside a request to Claude that has it. */
  readonly format?: Library['callFormat'];
  /** The keys that lead to a call's name. */
  readonly name: readonly string[];
  /** The same for its input. Missing where that arrives in pieces, or its key is not known. */
  readonly input?: readonly string[] | undefined;
  /** The keys that lead to the field which tells a call from other things, and what it is for a call. */
  readonly tag?: { readonly path: readonly string[]; readonly value: string } | undefined;
}

/** Finds marks from syntax alone. It sees the nodes whose text matches its hint. */
export interface Marker {
  readonly hint: RegExp;
  markOf(node: Node, module: Module): Mark | undefined;
}

/** All that is particular to one library. */
export interface Sdk {
  /** Matches text in every construct that the readers find, where that holds no word `tool`. No flags apply. */
  readonly hint?: RegExp;
  /** Matches text in every file that sends tools or requests, and in few others, since each such file is parsed. */
  readonly marker?: RegExp;
  /** The same for a file that defines tools, or answers their calls. */
  readonly definitionMarker?: RegExp;
  /** Matches the imports that say that a file's look-alikes are tools. */
  readonly defines?: RegExp;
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
