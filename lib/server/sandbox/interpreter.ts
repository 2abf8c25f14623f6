import { newQuickJSWASMModule, newVariant, type QuickJSWASMModule, RELEASE_SYNC } from 'quickjs-emscripten'

const PAGE_BYTES = 64 * 1024

/** One instance of QuickJS's WebAssembly. Runtimes are made in it one after another. */
export interface Interpreter {
  quickJs: QuickJSWASMModule
  memoryBytes: number
  /** Whether it has ever asked for more memory than it has. */
  hasRunOut(): boolean
}

/**
 * In this build QuickJS's own limit only refuses one huge allocation, so the size of the memory is the real limit.
 * It has its full size from the start, which costs nothing until a page is used: quickjs-emscripten keeps views on it
 * across calls, and growth would detach them.
 */
export async function createInterpreter(memoryBytes: number): Promise<Interpreter> {
  const pages = Math.ceil(memoryBytes / PAGE_BYTES)
  const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages })
  // With no memory left for an error, QuickJS throws null. The attempt to grow is the sure sign.
  let hasRunOut = false
  wasmMemory.grow = () => {
    hasRunOut = true
    throw new RangeError('The memory is full')
  }
  const quickJs = await newQuickJSWASMModule(newVariant(RELEASE_SYNC, { wasmMemory }))
  return { quickJs, memoryBytes, hasRunOut: () => hasRunOut }
}
