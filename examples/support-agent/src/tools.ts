import type Anthropic from '@anthropic-ai/sdk';

export const orderTools: Anthropic.Tool[] = [
  {
    name: 'find_order',
    description: 'Finds an order by its number. Returns its items, total and delivery status.',
    input_schema: {
      type: 'object',
      properties: {
        order_id: { type: 'string', description: 'The number on the receipt, such as A-1042', required: true },
      },
    },
  },
  {
    name: 'refund order',
    description: 'Refunds all or part of an order. Use it only after the customer has confirmed the amount.',
    input_schema: {
      type: 'object',
      properties: {
        order_id: { type: 'string', description: 'The number on the receipt' },
        cents: { type: 'int', description: 'The amount to refund, in cents' },
        dry_run: { type: 'boolean', description: 'Only check that the refund is possible' },
      },
      required: ['order_id', 'cents'],
    },
  },
  {
    name: 'track_parcel',
    description: "Returns the carrier's latest scan of the parcel for an order.",
    input_schema: {
      type: 'object',
      properties: {
        order_id: { type: 'string', description: 'The number on the receipt' },
      },
      required: ['order_id'],
    },
  },
];

export const triageTools: Anthropic.Tool[] = [
  {
    name: 'classify_ticket',
    description: 'Records which team should answer a ticket.',
    input_schema: {
      type: 'object',
      properties: {
        team: { type: 'string', enum: ['billing', 'delivery', 'returns'], description: 'The team to send it to' },
      },
      required: ['team'],
    },
  },
];
