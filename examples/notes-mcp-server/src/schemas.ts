import { z } from 'zod';

export const noteId = z.string().min(1).describe('The id of a note');

export const paging = {
  limit: z.number().int().min(1).max(100).default(20).describe('The most notes to return'),
};
