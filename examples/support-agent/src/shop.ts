const orders = new Map([['A-1042', { items: ['Desk lamp'], cents: 4900, status: 'shipped' }]]);

export function findOrder(id: string) {
  const order = orders.get(id);
  if (!order) throw new Error(`There is no order ${id}.`);
  return order;
}

export function refundOrder(id: string, cents: number) {
  const order = findOrder(id);
  order.cents -= cents;
  return order;
}
