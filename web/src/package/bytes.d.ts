/** The WebAssembly module in base 64, written by scripts/pack.js. As text it needs no loader. */
export const base64: string;
