/** A reason not to go on, worded for the user. */
export class Refusal extends Error {}
