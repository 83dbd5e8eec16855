import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
import { noteId, paging } from './schemas.js';

const notes = new Map<string, string>();
const reply = (value: unknown) => ({ content: [{ type: 'text' as const, text: JSON.stringify(value) }] });

const server = new McpServer({ name: 'notes', version: '1.0.0' });

server.registerTool(
  'search notes',
  {
    description: 'Returns the notes that contain a phrase.',
    inputSchema: { phrase: z.string().describe('The text to look for'), ...paging },
  },
  ({ phrase, limit }) => reply([...notes].filter(([, text]) => text.includes(phrase)).slice(0, limit)),
);

server.registerTool(
  'read_lines',
  {
    description: 'Returns some of the lines of a note.',
    inputSchema: { id: noteId, lines: z.tuple([z.number(), z.number()]).describe('The first and last line') },
  },
  ({ id, lines }) => {
    const text = notes.get(id) ?? '';
    return reply(text.split('\n').slice(lines[0] - 1, lines[1]));
  },
);

server.registerTool(
  'delete_notes',
  {
    description: 'Deletes notes for good.',
    inputSchema: { 'ids[]': z.array(noteId).describe('The notes to delete') },
  },
  (input) => reply(input['ids[]'].filter((id) => notes.delete(id))),
);

server.registerTool('save_note', { inputSchema: { id: noteId, text: z.string() } }, ({ id, text }) => {
  notes.set(id, text);
  return reply({ id });
});

await server.connect(new StdioServerTransport());
