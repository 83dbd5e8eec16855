import type Anthropic from '@anthropic-ai/sdk';
import { findOrder, refundOrder } from './shop.js';

export function runTool(call: Anthropic.ToolUseBlock): string {
  const input = call.input as { order_id: string; cents: number };
  switch (call.name) {
    case 'find_order':
      return JSON.stringify(findOrder(input.order_id));
    case 'refund order':
      return JSON.stringify(refundOrder(input.order_id, input.cents));
    default:
      throw new Error(`Unknown tool: ${call.name}`);
  }
}
