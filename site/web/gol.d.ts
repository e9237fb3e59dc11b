// Declares the module that `cargo site` makes of src/wasm.rs.

export default function init(): Promise<unknown>;

export class Player {
  constructor(randomSeed: number, memory: number);
  receive(json: string): void;
  receiveFile(bytes: Uint8Array): void;
  tick(): number | undefined;
  free(): void;
  takeMessages(): Uint8Array<ArrayBuffer>[];
}
