// The least that an import can cost.
export {};
