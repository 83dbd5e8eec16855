export const restsOnSpelling = (_: string) => false;
