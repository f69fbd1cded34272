// The package ships types, but its `exports` map hides them.
declare module 'tesseract-wasm' {
  export interface Word {
    text: string;
    confidence: number;
    rect: { left: number; top: number; right: number; bottom: number };
  }
  export interface OCREngine {
    loadModel(model: Uint8Array): void;
    loadImage(image: ImageData): void;
    setVariable(name: string, value: string): void;
    getTextBoxes(unit: 'word'): Word[];
  }
  export function createOCREngine(options: { wasmBinary: Uint8Array }): Promise<OCREngine>;
}
